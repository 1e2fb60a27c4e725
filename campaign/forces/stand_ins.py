"""Counting what a player with no list has on the table, so that the terminals have targets."""

from collections import Counter
from collections.abc import Collection
from typing import Any

from django.http import QueryDict
from msgspec.structs import replace

from battles.starting.stand_ins import MOST_OF_A_KIND, count_fields
from rules_core.forms import Field
from rules_core.ruleset import Ruleset
from sitekit.posts import number_in


def counts_for(game: Ruleset[Any], member: int, kinds: Collection[str]) -> list[Field]:
    """How many of each class the member fields."""
    counts = Counter(kinds)
    return [
        replace(field, name=f"count-{member}-{place}", value=str(counts[kind.value]))
        for place, (kind, field) in enumerate(zip(game.forces.stand_in_kinds(), count_fields(game), strict=True))
    ]


def read_counts(game: Ruleset[Any], member: int, data: QueryDict) -> list[str]:
    """A class for each unit."""
    kinds = enumerate(game.forces.stand_in_kinds())
    counts = ((kind.value, number_in(data, f"count-{member}-{place}") or 0) for place, kind in kinds)
    return [kind for kind, count in counts for _ in range(min(count, MOST_OF_A_KIND))]
