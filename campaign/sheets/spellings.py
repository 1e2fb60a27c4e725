"""Decides which of a sheet's names are one player."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from rapidfuzz import fuzz, process

from campaign.sheets.doubts import Doubts
from rules_core.names import name_key

NEAR = 83  # Of 100: one wrong letter in six.
MOST_COMPARED = 2000  # Every name is compared with every other.

Appearance = tuple[int, int | None, Sequence[str]]  # A row's number, round and names.


def players_behind(rows: Sequence[Appearance], known: Iterable[str], doubts: Doubts) -> dict[str, str]:
    """Each spelling's player. Case never matters; other near misses are asked about. `known` spellings win."""
    counts = Counter(name for _, _, names in rows for name in names)
    usual = {_folded(name): name for name in known}
    members = set(usual.values())
    for name in sorted(counts, key=lambda name: (-counts[name], name.islower() or name.isupper())):
        usual.setdefault(_folded(name), name)
    # Two names in one game or one round are two people.
    seen: dict[str, set[tuple[str, int]]] = defaultdict(set)
    first_row: dict[str, int] = {}
    for row, round_number, names in rows:
        for name in (usual[_folded(each)] for each in names):
            seen[name].add(("round", round_number) if round_number else ("row", row))
            first_row.setdefault(name, row)
    merged: dict[str, str] = {}
    earlier: dict[str, str] = {}
    for name in list(usual.values())[:MOST_COMPARED]:
        key = name_key(name)
        near = [] if name in members else process.extract(key, earlier, scorer=fuzz.ratio, score_cutoff=NEAR)
        for _, _, other in near:
            if key and not seen[name] & seen[other] and not _told_apart(name, other):
                text = f"Row {first_row[name]}: is “{name}” the same player as “{other}”?"
                options = {"same": f"Yes, both are {other}", "different": "No, they are two players"}
                if doubts.ask(f"name-{name}", text, options) == "same":
                    merged[name] = other
                break
        if name not in merged:
            earlier[name] = key
    return {name: merged.get(usual[_folded(name)], usual[_folded(name)]) for name in counts}


def _told_apart(one: str, other: str) -> bool:
    """By a number or an initial, as clubs tell “Chris B” from “Chris D”."""
    marks = [re.findall(r"\d+|\b[^\W\d]\b|\b[ivx]+\b", _folded(name)) for name in (one, other)]
    return marks[0] != marks[1] and name_key(one) != name_key(other)


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()
