"""How far plasma or a speed order moves a unit. The players measure, so a move outside it only warns."""

from rules_core.titan_legions.battle.emperors import helm, plasma
from rules_core.titan_legions.battle.units import Scene, Unit


def reach(unit: Unit) -> tuple[int, int] | None:
    """The least and most centimetres, or None where nothing was logged this turn."""
    if plasma.GENERATED in unit.marks:
        least, most = plasma.reach(unit)
    elif pace := helm.pace(unit):
        least, most = pace.reach
    else:
        return None
    boost = sum(boon.amount for boon in unit.card.boons if boon.on == "move") if most else 0
    return least, most + boost + int(unit.marks.get(helm.SPURT, 0))


def check_move(scene: Scene, unit: Unit, distance: int | None, *, difficult: bool) -> None:
    if (limits := reach(unit)) is None:
        return
    least, most = (limit // 2 if difficult else limit for limit in limits)
    if not most and distance != 0:
        cause = "its engines have no plasma" if unit.figures.plasma else "it is on Stop"
        scene.warn(f"{unit.name} may not move: {cause}.")
    elif distance is not None and not least <= distance <= most:
        scene.warn(f"{unit.name} must move {least}-{most}cm.")
