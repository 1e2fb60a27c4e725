"""One round of close combat between two models."""

from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.melee.engagement import opponents, small
from rules_core.titan_legions.battle.melee.entries import Fight
from rules_core.titan_legions.battle.melee.scores import combatant, margin, wield, wielded
from rules_core.titan_legions.battle.melee.winner import SIDE_STEPPED, land_blow
from rules_core.titan_legions.battle.units import Fighter, Table

_FOUGHT = units.TURN + "fought "  # Followed by an enemy's id: how many of its models this one has fought.


def fight(scene: Table, entry: Fight) -> None:
    unit, target = opponents(scene, entry.unit, entry.target)
    scene.summary = f"{unit.name} {'tramples' if entry.trample else 'fights'} {target.name}"
    _check_sequence(scene, entry, unit, target)
    if entry.trample:
        divisor, earlier, against = _trampling(scene, unit, target), 0, 0
    else:
        earlier = _earlier(unit, target) if entry.earlier is None else entry.earlier
        divisor, against = 1, _earlier(target, unit)
    own, theirs = wielded(unit, entry.without), wielded(target, entry.target_without)
    lead = margin(
        scene,
        combatant(scene, unit, target, own, earlier=earlier, divisor=divisor),
        combatant(scene, target, unit, theirs, earlier=against),
    )
    if not entry.trample:
        for one, other, weapons in ((unit, target, own), (target, unit, theirs)):
            wield(scene, one, weapons)
            _count(scene, one, other)
    if not lead:
        scene.summary += ": a tie."
        return
    winner, loser, weapons = (unit, target, own) if lead > 0 else (target, unit, theirs)
    scene.summary += f" and {'wins' if lead > 0 else 'loses'} by {abs(lead)}."
    if loser.figures.size == "emperor" and not winner.figures.titan:
        scene.say(f"{winner.name} escapes, but is too small to harm {loser.name}.")
    else:
        land_blow(scene, winner, loser, weapons, abs(lead))


def _check_sequence(scene: Table, entry: Fight, unit: Fighter, target: Fighter) -> None:
    if target.figures.size == "emperor" and not unit.figures.titan:
        cure = "Log a boarding action instead." if unit.figures.size == "infantry" else "Pick another target."
        message = f"Only Titans and Gargants can fight {target.name}. {cure}"
        scene.forbid("too_small", message, source=units.rule("Emperor Class Titans and Mega-Gargants in Close Combat"))
    due = "movement" if entry.trample else "close-combat"
    if scene.state.phase not in (None, due):
        scene.warn(f"This belongs in the {units.PHASES.labels[due].lower()}.")
    for one in (unit, target):
        if SIDE_STEPPED in one.marks:
            scene.warn(f"{one.name} has side stepped, so its other opponents do not fight it this turn.")


def _trampling(scene: Table, unit: Fighter, target: Fighter) -> int:
    """What its CAF is divided by."""
    source, allowed = units.rule("Battle Honours"), scene.amounts(unit.id, "trample")
    if not allowed:
        scene.forbid("cannot_trample", f"{unit.name} needs Trample or Ram to fight as it moves.", source=source)
    if not small(target):
        scene.forbid("too_large", f"{target.name} is too large to trample. Engage it instead.", source=source)
    scene.say("Each model may be attacked only once on the move.")
    return allowed[0][0] if allowed else 2


def _count(scene: Table, unit: Fighter, enemy: Fighter) -> None:
    """Only a lone model's fights are counted: the log cannot tell a formation's models apart."""
    if units.models(unit) == 1:
        scene.mark(unit.id, _FOUGHT + enemy.id, str(int(unit.marks.get(_FOUGHT + enemy.id, 0)) + 1))


def _earlier(unit: Fighter, outnumbered: Fighter) -> int:
    """How many other models have fought the outnumbered one this turn."""
    fought = {mark.removeprefix(_FOUGHT): int(n) for mark, n in outnumbered.marks.items() if mark.startswith(_FOUGHT)}
    return min(fought.pop(unit.id, 0), unit.figures.models - 1) + sum(fought.values())
