"""What a pairing's score is made of, for those who confirm, dispute or rule on it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from campaign.fixtures.detail import FixtureDetail
from rules_core.battle.claims import times_claimed
from rules_core.battle.measures import secrets_taken
from rules_core.battle.scoring import summed
from rules_core.battle.state import State
from rules_core.missions.objectives import Objective


class Share(NamedTuple):
    points: int
    claims: int | None = None


class Cause(NamedTuple):
    name: str
    shares: list[Share | None]  # In the order of the teams. None for one that could not score it.
    secret: bool = False


def reckoning_of(detail: FixtureDetail) -> list[Cause]:
    """Empty unless the score rests on the players' word. It is read from a log that holds no hidden secret."""
    state = detail.counted_state
    if not (state and state.ended and state.needs_players_word):
        return []
    return [cause for cause in _causes(detail, state) if any(cause.shares)]


def _causes(detail: FixtureDetail, state: State[Any]) -> Iterator[Cause]:
    sides = list(detail.labels)
    points = {(line.why, line.side): line.points for line in summed(detail.campaign.game.battles.score(state))}

    def share(objective: Objective, side: str) -> Share | None:
        if not objective.open_to(side) or (objective.secret and objective not in secrets_taken(state, side)):
            return None
        claims = times_claimed(state, side, objective) if objective.claimed else None
        return Share(points.pop((objective.name, side), 0), claims)

    for objective in state.objectives:
        if objective.claimed or objective.secret:
            yield Cause(objective.name, [share(objective, side) for side in sides], objective.secret)
    for why in dict.fromkeys(why for why, _ in points):
        yield Cause(why, [Share(points[why, side]) if (why, side) in points else None for side in sides])
    typed = state.typed_scores
    yield Cause("Typed in place of the count", [Share(typed[side]) if side in typed else None for side in sides])
