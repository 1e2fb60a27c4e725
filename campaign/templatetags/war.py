"""Draws the tide between the sides as a tug of war."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django import template

from rules_core.campaign.war.tide import Tide

register = template.Library()

LENGTH = 1000  # Of a bar, in its own units.
LEAST = 30  # A side with no score still shows its colour.
MOST_ROUNDS = 6


class Stretch(NamedTuple):
    colour: int
    x: int
    width: int


@register.inclusion_tag("campaign/war/tide.html")
def tug_of_war(tide: Tide, *, by_round: bool = True) -> dict[str, Any]:
    shown = tide.rounds[-MOST_ROUNDS:] if by_round and len(tide.rounds) > 1 else []
    return {
        "tide": tide,
        "bar": _bar([each.score for each in tide.sides]),
        "rounds": [(each, _bar(each.scores)) for each in shown],
    }


def _bar(scores: Sequence[int]) -> list[Stretch]:
    floor = min(0, *scores)  # A loss may be set to cost points.
    shares = [score - floor for score in scores]
    shares = shares if any(shares) else [1] * len(shares)
    free = LENGTH - LEAST * len(shares)
    edges = [LEAST * place + free * sum(shares[:place]) // sum(shares) for place in range(len(shares) + 1)]
    return [Stretch(place, edges[place], edges[place + 1] - edges[place]) for place in range(len(shares))]
