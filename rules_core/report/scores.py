"""A report's score: how it grew round by round, and what each objective gave."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from rules_core.battle.scoring import AT_THE_END
from rules_core.battle.state import State
from rules_core.engine.scorecard import scorecard
from rules_core.ruleset import BattleRules


class ObjectiveScore(Struct, frozen=True):
    name: str
    points: dict[str, int]  # By side. One that could not score it, or whose score was typed, is absent.


def objective_scores(rules: BattleRules[Any], state: State[Any]) -> Iterator[ObjectiveScore]:
    for row in scorecard(rules, state).rows:
        if points := {each.side: each.points for each in row.standings if each.side not in state.typed_scores}:
            yield ObjectiveScore(row.objective.name, points)


def running_totals(
    by_round: dict[str, dict[str, int]], reached: set[int]
) -> Iterator[tuple[int | None, dict[str, int]]]:
    """From `score_by_round`: the score after each round reached or scored in, and then under None the whole."""
    score = dict.fromkeys(by_round[AT_THE_END], 0)
    for number in (*sorted(reached | {int(name) for name in by_round if name != AT_THE_END}), None):
        gained = by_round.get(AT_THE_END if number is None else str(number), {})
        score = {side: points + gained.get(side, 0) for side, points in score.items()}
        yield number, score
