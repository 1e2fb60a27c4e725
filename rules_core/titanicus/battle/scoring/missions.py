"""What a mission's objectives mean in this game, and the whole of its score."""

from collections.abc import Iterator
from typing import Any

from rules_core.battle.measures import Item, Measures
from rules_core.battle.missing_facts import MissingFacts
from rules_core.battle.scoring import ScoreLine, awarded_points, itemised_points
from rules_core.battle.state import Unit
from rules_core.titanicus.battle.scoring import final_facts, leaders, tertiary
from rules_core.titanicus.battle.units.titan import TitanScene, TitanState, titans
from rules_core.titanicus.figures import TitanFigures

HALF_SCALE = "half scale"  # Marks a unit that yields only half its Scale, rounded down.


def _engines_harmed(state: TitanState, side: str) -> Iterator[Item]:
    """Titanic Clash. Whatever the cause, and by its final state alone. Banners score nothing."""
    for titan in (titan for titan in titans(state) if titan.side != side):
        if titan.loss:
            yield Item(2 * titan.figures.scale, f"{titan.name} destroyed", titan.loss.entry)
        elif tertiary.ends_shut_down(titan):
            yield Item(2 * titan.figures.scale, f"{titan.name} shut down")
        elif tertiary.ends_compromised(titan):
            yield Item(titan.figures.scale, f"{titan.name} Structurally Compromised")


def _underdog(state: TitanState, side: str) -> Iterator[Item]:
    own = sum(titan.figures.scale for titan in titans(state) if titan.side == side)
    larger = sum(titan.figures.scale for titan in titans(state) if titan.side != side)
    if own < larger:
        yield Item(larger - own, f"The smaller force, Scale {own} against {larger}")


def _destroyed(state: TitanState, side: str) -> list[Unit[Any]]:
    return [unit for unit in tertiary.SideView(state, state.opponent_of(side), ()).enemy_units if unit.loss]


MEASURES = Measures(
    destroyed=_destroyed,
    leaders=leaders.of_side,
    scale=lambda state, unit: unit.figures.scale // (2 if HALF_SCALE in unit.marks else 1),
    own={"enemy-titans-harmed": _engines_harmed, "scale-deficit": _underdog},
)


def close(scene: TitanScene, missing: MissingFacts[TitanFigures]) -> None:
    missing.whole_scores()
    final_facts.ask_for_objectives(scene, missing)
    leaders.ask(scene, missing)


def achievements(state: TitanState) -> Iterator[ScoreLine]:
    """What scores beside the mission."""
    yield from tertiary.score(state)
    yield from leaders.score(state)


def score(state: TitanState) -> tuple[ScoreLine, ...]:
    return (*itemised_points(state, MEASURES), *achievements(state), *awarded_points(state, MEASURES))
