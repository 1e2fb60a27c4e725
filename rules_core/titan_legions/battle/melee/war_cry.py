"""War Cry (Titan Legions, Eldar Titan Upgrades): a die for each model engaged, which may halve that model's CAF."""

from collections.abc import Iterator

from rules_core.dice import rolled, succeeds_on
from rules_core.forms import Option
from rules_core.names import counted
from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.units import Scene, Unit

_HALVED = units.TURN + "caf halved"  # The honour that did it.
# Where only some of a formation's models are halved: `y` or `n` for each that was rolled for, and how many have fought.
_RESULTS = units.TURN + "war cry results"
_FOUGHT = units.TURN + "war cry fights"
_ANSWERS = (Option("yes", "Yes, it is halved"), Option("no", "No"))


def roll(scene: Scene, unit: Unit, target: Unit, honour: str, *, count: int, needs: int) -> None:
    text = f"{unit.name}, {honour}, {needs}+"
    faces = scene.dice.pool("war-cry", text, count=count, sort=succeeds_on(needs), side=unit.side)
    faces = scene.reroll(unit.id, "war-cry", faces, scene.dice, failed=lambda face: face < needs)
    results = "".join("y" if face >= needs else "n" for face in faces)
    scene.say(f"{text}{rolled(faces)}.")
    if "y" not in results or (_HALVED in target.marks and _RESULTS not in target.marks):
        return
    scene.mark(target.id, _HALVED, honour)
    everyone = results.count("y") == units.models(target)
    scene.mark(target.id, _RESULTS, None if everyone else target.marks.get(_RESULTS, "") + results)
    scene.say(f"{target.name}: {_extent(scene.unit(target.id))}.")


def halving(scene: Scene, unit: Unit) -> str:
    """The honour that halves the CAF of its model now fighting, if any. Left out, they fight in the dice's order."""
    if _RESULTS not in unit.marks:
        return unit.marks.get(_HALVED, "")
    honour, fought = unit.marks[_HALVED], int(unit.marks.get(_FOUGHT, 0))
    usual = "yes" if unit.marks[_RESULTS][fought:].startswith("y") else "no"
    text = f"Is this model of {unit.name} one whose CAF the {honour} halved?"
    answer = scene.dice.within(unit.id).choice("halved", text, options=_ANSWERS, side=unit.side, usual=usual)
    scene.mark(unit.id, _FOUGHT, str(fought + 1))
    return honour if answer == "yes" else ""


def in_force(unit: Unit) -> Iterator[str]:
    if _HALVED in unit.marks:
        yield f"{unit.marks[_HALVED]}: {_extent(unit)}."


def _extent(unit: Unit) -> str:
    some = unit.marks.get(_RESULTS, "").count("y")
    return f"{'the CAF of ' + counted(some, 'model') if some else 'its CAF'} is halved for this turn"
