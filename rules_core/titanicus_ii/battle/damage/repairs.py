"""Repairs in the Rally phase. Spare successes are lost."""

from rules_core.battle.entries import Entry
from rules_core.battle.entry_kinds import EntryKind
from rules_core.dice import rolled, succeeds_on
from rules_core.forms import EntryForm, Option
from rules_core.names import counted
from rules_core.questions import Asking
from rules_core.refusal import Refusal
from rules_core.titanicus_ii.battle import units
from rules_core.titanicus_ii.battle.damage.hits import set_condition
from rules_core.titanicus_ii.battle.turn import phases
from rules_core.titanicus_ii.battle.turn.movement import distance_moved
from rules_core.titanicus_ii.battle.units import Scene, State, Titan

REPAIRS_ON = 4


class Repair(Entry, frozen=True, kw_only=True, tag="repair"):
    unit: str


def repair(scene: Scene, entry: Repair) -> None:
    titan = units.in_play(scene, entry.unit)
    scene.summary = f"{titan.name} makes repairs."
    phases.in_phase(scene, "rally")
    if units.REPAIRED in titan.marks:
        scene.warn(f"{titan.name} has already made repairs this turn.")
    units.mark_turn(scene, titan.id, units.REPAIRED)
    successes = _roll(scene, titan)
    _mend_shields(scene, scene.unit(titan.id), successes - _mend_systems(scene, titan, successes))


def _roll(scene: Scene, titan: Titan) -> int:
    modifiers = [*scene.amounts(titan.id, "repair"), *scene.manual("repair")]
    needs = min(6, max(2, REPAIRS_ON - sum(amount for amount, _ in modifiers)))
    dice, count = scene.dice, titan.figures.profile.repair_dice
    if not count:
        return 0
    label = succeeds_on(needs, "repair")
    text = f"{titan.name}: {counted(count, 'repair die', 'repair dice')}, {needs}+"
    idle = distance_moved(scene.state, titan) == 0 and units.SHOT not in titan.marks
    rested = idle and units.optional_rules(scene.state)
    hints = (
        ("It neither moved nor shot: re-roll failures first.",) if rested else scene.free_rerolls(titan.id, "repair")
    )
    roll = dice.pool("repair", text, count=count, sort=label, side=titan.side, asking=Asking(hints=hints))
    rerolled = rested and dice.final("repair")
    if rested and not rerolled:
        failed = sum(face < needs for face in roll)
        again = f"{titan.name} neither moved nor shot: re-roll {counted(failed, 'failed die', 'failed dice')}, {needs}+"
        roll += dice.pool("repair-reroll", again, count=failed, sort=label, side=titan.side, optional=True, free=True)
    if len(roll) == count and not rerolled:  # No die is re-rolled twice.
        roll = scene.reroll(titan.id, "repair", roll, dice, name="repair", failed=lambda face: face < needs)
    successes = sum(face >= needs for face in roll)
    working = "".join(f" ({amount:+} {why})" for amount, why in modifiers)
    scene.say(f"{text}{working}" + rolled(roll, counted(successes, "repair")) + ".")
    return successes


def _mend_systems(scene: Scene, titan: Titan, successes: int) -> int:
    parts = units.parts(titan.figures)
    damaged = [Option(track, label) for track, label in parts.items() if titan.tracks[track] == units.DAMAGED]
    if not damaged or not successes:
        return 0
    text = f"{titan.name} has {counted(successes, 'repair')}. Which systems? The rest go to void shields."
    enough = successes >= len(damaged) + units.shields_down(titan)
    if scene.dice.brief and enough and "systems" not in scene.dice.answers:
        picks = tuple(option.value for option in damaged)
    else:
        picks = scene.dice.several("systems", text, options=damaged, side=titan.side)
    if len(picks) > successes:
        raise Refusal("too_many_repairs", f"{titan.name} has only {counted(successes, 'repair')}. Pick fewer systems.")
    for track in picks:
        set_condition(scene, titan.id, track, units.READY)
    return len(picks)


def _mend_shields(scene: Scene, titan: Titan, successes: int) -> None:
    most = min(successes, units.shields_down(titan))
    if most and titan.tracks["generators"] != units.READY:
        scene.say("Its generators are out of action, so no shield can be repaired (house rule).")
        return
    text = f"How many void shields does {titan.name} repair?"
    asked = not scene.dice.brief or "shields" in scene.dice.answers  # Spare successes are lost, so nobody takes fewer.
    if mended := scene.dice.number("shields", text, most=most, side=titan.side, usual=most) if asked else most:
        scene.move(titan.id, units.RESTORING if units.keeps_turns(scene.state) else units.SHIELDS, mended)
        scene.say(f"{counted(mended, 'void shield')} repaired, to work from the next turn.")


def _forms(state: State, titan: Titan) -> list[EntryForm]:
    return [EntryForm("Roll repairs", {}, usual=state.phase == "rally" and phases.has_more(state, titan), inline=True)]


REPAIR = EntryKind(
    Repair,
    repair,
    questions=("repair", "repair-reroll", "systems", "shields"),
    rolls=("repair",),
    unit_forms=_forms,
)
