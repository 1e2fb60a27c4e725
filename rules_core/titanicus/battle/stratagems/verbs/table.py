"""The steps that change the battle itself: sight, the dice, objectives and the phase."""

from rules_core.battle.entries import Phase
from rules_core.battle.measures import discard_mark
from rules_core.battle.state import ROLLED
from rules_core.titanicus.battle.interruptions import Interruptions
from rules_core.titanicus.battle.phases import PHASES
from rules_core.titanicus.battle.stratagems.verbs.blow import Blow
from rules_core.titanicus.battle.turn import new_phase
from rules_core.titanicus.battle.units import conditions


def sight(blow: Blow) -> None:
    inches, unit_id = blow.amount("amount", "for sight") * conditions.INCHES_A_PIP, blow.dice.about or None
    conditions.set_sight(blow.scene, unit_id, blow.aim.id, inches)
    blow.scene.say(f'{f"{blow.unit.name} sees" if unit_id else "Units see"} {inches}".')


def twist_dice(blow: Blow) -> None:
    even = blow.amount("amount", "for the dice") % 2 == 0
    conditions.twist_dice(blow.scene, blow.aim.name, upward=even)
    blow.scene.say(f"In this phase, {'a 1 counts as the top face' if even else 'the top face counts as a 1'}.")


def new_objective(blow: Blow) -> None:
    """What it discards is secret, so the mark only says from when the side's objectives count."""
    scene, side = blow.scene, blow.scene.side(blow.aim.side)
    if any(each.secret and each.open_to(side.id) for each in scene.state.objectives):
        scene.mark(None, discard_mark(side.id), str(scene.state.entries + 1))
        scene.say(f"{side.name} discards its secret objectives, and takes new ones.")
    elif ROLLED in scene.state.marks:
        scene.mark(None, ROLLED, None)
        scene.say("The mission may be rolled again.")


def end_the_phase(blow: Blow) -> Interruptions:
    scene, summary = blow.scene, blow.scene.summary
    if scene.state.phase not in (None, "end"):
        number, phase = PHASES.following(scene.state)
        yield from new_phase.enter(scene, Phase(round=number, phase=phase))
        scene.summary = f"{summary} The {PHASES.labels[phase]} phase begins."
