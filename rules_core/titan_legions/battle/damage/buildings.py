"""Buildings, which are no units: the players name the kind, and who is inside."""

from collections.abc import Mapping
from typing import Literal, TypeAlias

from rules_core.dice import AS_A_TOTAL, Dice, shown
from rules_core.forms import Option
from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.units import Scene, Unit

SAVES = {"ork": 6, "imperial": 4, "reinforced": 2}
Building: TypeAlias = Literal["ork", "imperial", "reinforced"]
AIMED_AT = "aimed-at"


def beneath(dice: Dice, what: str, *, side: str, aimed_at: bool = False, usual: str | None = "none") -> str:
    """The building under something that has strayed: its kind, `AIMED_AT`, or nothing."""
    options = [
        Option("none", "No building"),
        *[Option(AIMED_AT, "The one aimed at")] * aimed_at,
        *(Option(kind, f"Another: {kind.capitalize()}" if aimed_at else kind.capitalize()) for kind in SAVES),
    ]
    text, switch = f"Is a building under {what}?", "" if aimed_at else "Building beneath"
    kind = dice.choice("building-beneath", text, options=options, side=side, usual=usual, switch=switch)
    return "" if kind == "none" else kind


def hit_building(
    scene: Scene, attacker: Unit, kind: str, modifier: int | None, dice: Dice, *, credited: bool = True
) -> None:
    """One hit on a building whose occupants nobody has given. They are asked for if it falls."""
    if shake(scene, kind, modifier, dice, by=attacker.id, occupants={}):
        for unit_id, count in models_in(scene, "inside", "Who was inside?", dice, side=attacker.side).items():
            units.lose_models(scene, unit_id, count, by=attacker.id if credited else None)


def models_in(scene: Scene, name: str, text: str, dice: Dice, *, side: str) -> dict[str, int]:
    """How many models of each formation the players find there. Left out, there are none."""
    formations = [Option(unit.id, unit.name) for unit in scene.state.survivors() if not unit.figures.titan]
    if not formations:
        return {}
    nobody, one = (None, None) if dice.interactive else ((), 1)
    models = {}
    for unit in map(scene.unit, dice.several(name, text, options=formations, side=side, usual=nobody)):
        question, most = f"How many models of {unit.name}?", units.models(unit)
        models[unit.id] = dice.within(unit.id).number("models", question, most=most, side=side, usual=one)
    return models


def shake(
    scene: Scene, kind: str, modifier: int | None, dice: Dice, *, by: str | None, occupants: Mapping[str, int]
) -> bool:
    """One hit, saved on 2D6 unless `modifier` is None. Says whether it fell, killing those models inside."""
    if modifier is not None:
        needs = SAVES[kind] - modifier
        text = f"{kind.capitalize()} building, {needs}+ on 2D6"
        side = scene.state.opponent_of(scene.unit(by).side) if by else ""
        roll = dice.pool("building-save", text, count=2, side=side, asking=AS_A_TOTAL)
        scene.say(f"{text}, rolls {shown(roll)}.")
        if sum(roll) >= needs:
            return False
    scene.say("The building collapses.")
    for unit_id, count in occupants.items():
        if not scene.unit(unit_id).figures.titan:
            units.lose_models(scene, unit_id, count, by=by)
    return True
