"""Who is under a template that has moved."""

from rules_core.dice import Dice
from rules_core.forms import Option
from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.units import Table


def ask_covered(scene: Table, text: str, dice: Dice, *, side: str) -> dict[str, int]:
    """The models covered, by unit."""
    options = [Option(unit.id, unit.name) for unit in units.standing(scene.state)]
    covered = {}
    for unit in map(scene.unit, dice.several("beneath", text, options=options, side=side)):
        most, text = units.models(unit), f"How many models of {unit.name}?"
        covered[unit.id] = 1 if most == 1 else dice.within(unit.id).number("covered", text, most=most, side=side)
    return covered
