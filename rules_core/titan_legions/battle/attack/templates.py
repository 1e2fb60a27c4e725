"""Who is under a template, or inside a building."""

from rules_core.dice import Dice
from rules_core.forms import Option
from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.attack.declaration import Models
from rules_core.titan_legions.battle.units import Scene


def ask_covered(scene: Scene, text: str, dice: Dice, *, side: str) -> dict[str, int]:
    """The models covered, by unit."""
    options = [Option(unit.id, unit.name) for unit in units.standing(scene.state)]
    return models_of(scene, dice.several("beneath", text, options=options, side=side), dice, side=side)


def models_of(scene: Scene, given: Models, dice: Dice, *, side: str) -> dict[str, int]:
    """Asks how many models are meant, where only a formation's name is given."""
    if isinstance(given, dict):
        return given
    covered = {}
    for unit in map(scene.unit, dict.fromkeys(given)):
        most, text = units.models(unit), f"How many models of {unit.name}?"
        covered[unit.id] = most if most < 2 else dice.within(unit.id).number("covered", text, most=most, side=side)
    return covered
