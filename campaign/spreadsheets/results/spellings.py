"""Decides which of a spreadsheet's names are one player."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from campaign.spreadsheets.questions import OpenQuestions
from campaign.spreadsheets.results.odd_names import bare_name
from rules_core.names import name_key
from sitekit.names import folded

NEAR = 83  # Of 100: one wrong letter in six.
SHORTEST_SLIP = 4  # From this length, names one slip of the finger apart are near too.
QUESTION = "name-"
MOST_COMPARED = 2000  # Every name is compared with every other.

NamedRow = tuple[int, int | None, Sequence[str]]  # A row's number, round and names.


def names_behind_remarks(rows: Sequence[NamedRow], known: Collection[str], doubts: OpenQuestions) -> dict[str, str]:
    """Each name, without its remark if “Ash (3)” and “Ash (6)” are said to be one player."""
    places: defaultdict[str, list[tuple[int, int | None]]] = defaultdict(list)
    for row, round_number, names in rows:
        for name in names:
            places[name].append((row, round_number))
    forms: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for name in (*known, *places):
        forms[folded(bare_name(name))].setdefault(folded(name), name)
    members = set(known)
    alike = {
        bare: list(each.values())
        for bare, each in forms.items()
        if len(each) > 1 and len(members.intersection(each.values())) < 2 and not _meet(each.values(), places)
    }
    players = {name: name for name in places}
    if not alike:
        return players
    doubtful = [name for name in places if folded(bare_name(name)) in alike]
    one, other = next(iter(alike.values()))[:2]
    text = f"“{one}” and “{other}” differ only in what is written beside the name. Are such names one player?"
    options = {"same": "Yes, go by the name alone", "different": "No, they are different players"}
    numbers = sorted({row for name in doubtful for row, _ in places[name]})
    if doubts.ask("remarks", text, options, rows=numbers) != "different":
        for name in doubtful:
            first = alike[folded(bare_name(name))][0]
            players[name] = first if first in members else bare_name(first)
    return players


def _meet(names: Iterable[str], places: Mapping[str, list[tuple[int, int | None]]]) -> bool:
    """Two names in one game or one round are two people."""
    seen = [{(0, number) if number else (row, 0) for row, number in places.get(name, ())} for name in names]
    return len(set().union(*seen)) < sum(map(len, seen))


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
