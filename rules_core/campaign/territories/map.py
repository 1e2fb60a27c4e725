"""A territory's name and effects, and how a renamed one is told from a removed one, so that it stays held."""

from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from itertools import product
from typing import Annotated, Literal, TypeAlias, TypeVar

from msgspec import Meta, Struct

from rules_core.refusal import Refusal

MOST_TERRITORIES = 48
TERRITORY_LENGTH = 24
TerritoryName: TypeAlias = Annotated[str, Meta(min_length=1, max_length=TERRITORY_LENGTH)]
HOUSE_MAP = (
    "Cinder Flats", "North Spire", "Slag Delta", "Old Foundry", "Glass Desert",
    "Star Port", "Salt Mines", "Iron Bridge", "Sump Lakes", "South Gate",
)  # fmt: skip
ALIKE = 0.7  # How similar two names must be, from 0 to 1, to be taken for one territory.


RULE_LENGTH = 300
MOST_EFFECT = 9_999
MOST_SEED = 999_999
Control: TypeAlias = Literal["players", "sides"]
Percent: TypeAlias = Annotated[int, Meta(ge=0, le=100)]
Seed: TypeAlias = Annotated[int, Meta(ge=0, le=MOST_SEED)]
Bonus: TypeAlias = Annotated[int, Meta(ge=0, le=MOST_EFFECT)]
Value = TypeVar("Value")


class Effects(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What a territory gives its holder. All are house values."""

    income: Bonus | None = None  # Armoury points as each round opens. None for the campaign's `per_territory`.
    points: Bonus = 0  # League or war points as each round closes.
    limit: Bonus = 0  # Added to the points limit of the holder's battles.
    rule: Annotated[str, Meta(max_length=RULE_LENGTH)] = ""  # For the players to apply at the table.

    def income_or(self, usual: int) -> int:
        return usual if self.income is None else self.income


def rekeyed(by_name: Mapping[str, Value], renamed: Mapping[str, str]) -> dict[str, Value]:
    changed = {*renamed, *renamed.values()}
    moved = {renamed[name]: value for name, value in by_name.items() if name in renamed}
    return {name: value for name, value in by_name.items() if name not in changed} | moved


def renames(old: Sequence[str], new: Sequence[str]) -> dict[str, str]:
    """New names by old. Similar names match first, then those on the same line of a map that is mostly unchanged."""
    gone, come = [name for name in old if name not in new], [name for name in new if name not in old]
    likeness = {
        (was, now): SequenceMatcher(None, was.casefold(), now.casefold()).ratio() for was, now in product(gone, come)
    }
    pairs = sorted((pair for pair in likeness if likeness[pair] >= ALIKE), key=likeness.__getitem__, reverse=True)
    if len(old) == len(new) and len(gone) <= max(1, len(old) // 2):
        pairs += [pair for pair in zip(old, new, strict=True) if pair in likeness]
    found: dict[str, str] = {}
    for was, now in pairs:
        if was not in found and now not in found.values():
            found[was] = now
    return found


def check_map(old: Sequence[str], new: Sequence[str], renamed: Mapping[str, str]) -> None:
    folded = [name.casefold() for name in new]
    if twice := next((name for name in new if folded.count(name.casefold()) > 1), None):
        raise Refusal("bad_map", f"The map has “{twice}” twice. Give each territory its own name.")
    for was, now in renamed.items():
        if was not in old or now not in new or list(renamed.values()).count(now) > 1:
            cure = "Give a name from the old map, and a name of its own from the new one"
            raise Refusal("bad_map", f"“{was}” cannot be renamed “{now}”. {cure}.")
