"""Battle honours in this game, which has none of its own: every effect is a house rule."""

from collections.abc import Iterator
from functools import cache

from rules_core.boons import Boon
from rules_core.crews.house_boons import house_boons
from rules_core.crews.records import Berth, Honour
from rules_core.data_files import shipped_file


@cache
def _effects() -> tuple[Boon, ...]:
    return shipped_file("rules_core.titanicus.battle.special_rules", "honours.toml", dict[str, tuple[Boon, ...]])[
        "boons"
    ]


def boons_of(honour: Honour, berth: Berth) -> Iterator[Boon]:
    return house_boons(honour, berth, _effects())
