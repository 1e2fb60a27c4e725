"""Decides which of a spreadsheet's names are one player."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from campaign.spreadsheets.questions import OpenQuestions
from rules_core.names import name_key
from sitekit.names import folded

NEAR = 83  # Of 100: one wrong letter in six.
SHORTEST_SLIP = 4  # From this length, names one slip of the finger apart are near too.
QUESTION = "name-"
MOST_COMPARED = 2000  # Every name is compared with every other.

NamedRow = tuple[int, int | None, Sequence[str]]  # A row's number, round and names.


def players_behind(rows: Sequence[NamedRow], known: Collection[str], doubts: OpenQuestions) -> dict[str, str]:
    """Each name's player. Case and spacing never matter; other near misses are asked about. `known` ones win."""
    counts = Counter(name for _, _, names in rows for name in names)
    usual = {folded(name): name for name in known}
    members = set(known)
    for name in sorted(counts, key=lambda name: (name.islower(), -counts[name], name.isupper())):
        usual.setdefault(folded(name), name)
    # Two names in one game or one round are two people.
    seen: dict[str, set[tuple[str, int]]] = defaultdict(set)
    first_row: dict[str, int] = {}
    for row, round_number, names in rows:
        for name in (usual[folded(each)] for each in names):
            seen[name].add(("round", round_number) if round_number else ("row", row))
            first_row.setdefault(name, row)
    merged: dict[str, str] = {}
    earlier: dict[str, str] = {}
    for name in list(usual.values())[:MOST_COMPARED]:
        key = name_key(name)
        near = [] if name in members else _near(key, earlier)
        for other in near:
            if key and not seen[name] & seen[other] and not _told_apart(name, other):
                text = f"Row {first_row[name]}: is “{name}” the same player as “{other}”?"
                options = {"same": f"Yes, both are {other}", "different": "No, they are two players"}
                if doubts.ask(QUESTION + name, text, options) == "same":
                    merged[name] = other
                break
        if name not in merged:
            earlier[name] = key
    players = {name: name if name in members else usual[folded(name)] for name in counts}
    return {name: merged.get(player, player) for name, player in players.items()}


def _near(key: str, keys: Mapping[str, str]) -> list[str]:
    found = [name for _, _, name in process.extract(key, keys, scorer=fuzz.ratio, score_cutoff=NEAR)]
    if len(key) >= SHORTEST_SLIP:
        found += [name for _, _, name in process.extract(key, keys, scorer=OSA.distance, score_cutoff=1)]
    return found


def _told_apart(one: str, other: str) -> bool:
    """By a number or an initial, as clubs tell “Chris B” from “Chris D”."""
    marks = [re.findall(r"\d+|\b[^\W\d]\b|\b[ivx]+\b", name.casefold()) for name in (one, other)]
    return marks[0] != marks[1] and name_key(one) != name_key(other)
