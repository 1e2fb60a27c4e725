"""Buildings, which are no units: the players name the kind, and who is inside."""

from collections.abc import Mapping
from typing import Literal, TypeAlias

from rules_core.dice import AS_A_TOTAL, Dice, shown
from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.units import Scene

SAVES = {"ork": 6, "imperial": 4, "reinforced": 2}
Building: TypeAlias = Literal["ork", "imperial", "reinforced"]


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
