"""Things that fall on others: a toppled Titan, a hurled vehicle and a building."""

from rules_core.dice import Dice
from rules_core.forms import Option
from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.damage.buildings import SAVES, shake
from rules_core.titan_legions.battle.units import Scene, Unit

_FALLING_TITAN = -5  # The save modifier of a building beneath it.
_NO_SAVE = 99


def models_in(scene: Scene, name: str, text: str, dice: Dice, *, side: str) -> dict[str, int]:
    """How many models of each formation the players find there. Left out, there are none."""
    formations = [Option(unit.id, unit.name) for unit in units.standing(scene.state) if not unit.figures.titan]
    if not formations:
        return {}
    usual = None if dice.interactive else ()
    found = map(scene.unit, dice.several(name, text, options=formations, side=side, usual=usual))
    return {
        unit.id: dice.within(unit.id).number(
            "models",
            f"How many models of {unit.name}?",
            most=units.models(unit),
            side=side,
            usual=None if dice.interactive else 1,
        )
        for unit in found
    }


def hit_building(scene: Scene, attacker: Unit, kind: str, modifier: int, dice: Dice) -> None:
    if shake(scene, kind, modifier, dice, by=attacker.id, occupants={}):
        for unit_id, count in models_in(scene, "inside", "Who was inside?", dice, side=attacker.side).items():
            units.lose_models(scene, unit_id, count, by=attacker.id)


def topple(scene: Scene, winner: Unit, loser: Unit) -> None:
    dice = scene.dice
    scene.say(f"{loser.name} is knocked over backwards and destroyed.")
    units.destroy(scene, loser.id, "fell", by=winner.id, dice=dice)
    for unit_id, count in models_in(scene, "crushed", f"Who is under {loser.name}?", dice, side=winner.side).items():
        units.lose_models(scene, unit_id, count, by=None)
    options = [Option("none", "No building"), *(Option(kind, kind.capitalize()) for kind in SAVES)]
    usual = None if dice.interactive else "none"
    kind = dice.choice("building", "Does it fall on a building?", options=options, side=winner.side, usual=usual)
    if kind != "none":
        hit_building(scene, winner, kind, _FALLING_TITAN, dice.within("building"))


def hurl(scene: Scene, winner: Unit, wreck: Unit) -> None:
    """Only a model with a better save than the wreck's lives through it."""
    text = "Throw the wreck up to 10cm; an arrow on the scatter die moves it 2D6cm. Whom does it strike?"
    for unit_id, count in models_in(scene, "crushed", text, scene.dice, side=winner.side).items():
        struck = scene.unit(unit_id)
        if (struck.figures.save or _NO_SAVE) < (wreck.figures.save or _NO_SAVE):
            scene.say(f"{struck.name} is better armoured than the wreck, and is unharmed.")
        else:
            units.lose_models(scene, unit_id, count, by=winner.id)
