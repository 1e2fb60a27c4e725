"""What an Emperor Titan's or Mega-Gargant's datacard adds to its tracks and its terminal."""

from collections.abc import Iterator

from rules_core.battle.state import Track
from rules_core.names import counted
from rules_core.titan_legions.battle.emperors import guns, helm, krew, krew_terminal, plasma, plasma_terminal
from rules_core.titan_legions.battle.units import Scene, Unit, standing
from rules_core.titan_legions.figures import Figures

_MOST_COUNTERS = 9


def tracks(figures: Figures) -> dict[str, Track]:
    core = {plasma.CORE: Track(high=plasma.MOST_STORED)} if figures.plasma else {}
    return core | {f"shouts.{shout}": Track(high=_MOST_COUNTERS) for shout in krew.SHOUTS if figures.krew}


def announce_moves(scene: Scene) -> None:
    """Says how far each may move, as the movement phase begins."""
    for unit in standing(scene.state) if scene.state.phase == "movement" else ():
        if plasma.GENERATED in unit.marks:
            scene.say(f"{unit.name}: {plasma.movement(unit)}.")
        elif helm.pace(unit):
            scene.say(f"{unit.name}, {helm.movement(unit)}.")


def in_force(unit: Unit) -> Iterator[str]:
    if unit.loss:
        return
    if unit.figures.plasma:
        yield from plasma_terminal.in_force(unit)
    if unit.figures.krew:
        yield from krew_terminal.in_force(unit, unit.figures.krew)
        if (left := guns.mega_weapons_left(unit)) is not None:
            yield f"{counted(left, 'more mega weapon')} may fire this turn."
        yield from guns.changed_dice(unit)
