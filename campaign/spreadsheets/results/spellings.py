"""Decides which of a spreadsheet's names are one player."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from campaign.spreadsheets.questions import OpenQuestions
from campaign.spreadsheets.results.odd_names import bare_name, ends_in_a_tally
from rules_core.names import name_key
from sitekit.names import folded

NEAR = 83  # Of 100: one wrong letter in six.
SHORTEST_SLIP = 4  # From this length, names one slip of the finger apart are near too.
MOST_COMPARED = 2000  # Every name is compared with every other.

NamedRow = tuple[int, int | None, Sequence[str]]  # A row's number, round and names.
Company = dict[tuple[int, int], set[str]]  # Whom a name is listed with, in each round or else in each row.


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
    mergeable = {
        bare: list(each.values())
        for bare, each in forms.items()
        if len(members.intersection(each.values())) < 2 and not _meet(each.values(), places)
    }
    alike = {
        bare: each
        for bare, each in mergeable.items()
        if not members.issuperset(each) and (len(each) > 1 or ends_in_a_tally(each[0]))
    }
    players = {name: name for name in places}
    if not alike:
        return players
    doubtful = [name for name in places if folded(bare_name(name)) in alike]
    one, other, *_ = *next(iter(alike.values())), bare_name(doubtful[0])
    text = f"“{one}” and “{other}” differ only in what is written beside the name. Are such names one player?"
    options = {"same": "Yes, go by the name alone", "different": "No, they are different players"}
    numbers = sorted({row for name in doubtful for row, _ in places[name]})
    if doubts.ask("remarks", text, options, rows=numbers) != "different":
        for name in places:
            if first := mergeable.get(folded(bare_name(name)), [""])[0]:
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
    company: defaultdict[str, Company] = defaultdict(dict)
    rows_of: defaultdict[str, list[int]] = defaultdict(list)
    for row, round_number, names in rows:
        named = frozenset(usual[folded(name)] for name in names)
        for name in named:
            company[name].setdefault((round_number, 0) if round_number else (0, row), set()).update(named - {name})
            rows_of[name].append(row)
    merged: dict[str, str] = {}
    earlier = _Spellings()
    for name in list(usual.values())[:MOST_COMPARED]:
        for other in [] if name in members else earlier.near(name):
            if _are_two_people(company[name], company[other]) or _told_apart(name, other):
                continue
            if _ask_if_same(name, other, rows_of[name], doubts):
                merged[name] = other
            break
        if name not in merged:
            earlier.add(name)
    players = {name: name if name in members else usual[folded(name)] for name in counts}
    return {name: merged.get(player, player) for name, player in players.items()}


def _are_two_people(one: Company, other: Company) -> bool:
    """They meet, or are in different games of one round. Against the same opponent, it may be one game twice."""
    return any(one[when] != other[when] for when in one.keys() & other.keys())


def _ask_if_same(name: str, other: str, rows: list[int], doubts: OpenQuestions) -> bool:
    question = f"name-{name}"
    if question not in doubts.answers:
        options = {"same": "Yes, each is a slip for the other", "different": "No, they are all different players"}
        text = "Some names are nearly alike. Is each such pair one player?"
        if answer := doubts.ask_for_all("names", text, options, row=rows[0]):
            return answer == "same"
    options = {"same": f"Yes, both are {other}", "different": "No, they are two players"}
    return doubts.ask(question, f"Is “{name}” the same player as “{other}”?", options, rows=rows) == "same"


class _Spellings:
    """The names met so far, to be searched for a slip, a missing surname or words in another order."""

    def __init__(self) -> None:
        self.keys: dict[str, str] = {}
        self.by_words: defaultdict[frozenset[str], list[str]] = defaultdict(list)
        self.by_first_word: defaultdict[str, list[str]] = defaultdict(list)

    def add(self, name: str) -> None:
        self.keys[name] = name_key(name)
        if words := _words(name):
            self.by_words[frozenset(words)].append(name)
            self.by_first_word[words[0]].append(name)

    def near(self, name: str) -> list[str]:
        if not (key := name_key(name)):
            return []
        found = [each for _, _, each in process.extract(key, self.keys, scorer=fuzz.ratio, score_cutoff=NEAR)]
        if len(key) >= SHORTEST_SLIP:
            found += [each for _, _, each in process.extract(key, self.keys, scorer=OSA.distance, score_cutoff=1)]
        if words := _words(name):
            found += self.by_words[frozenset(words)]
            found += self.by_words[frozenset(words[:1])] if words[1:] else self.by_first_word[words[0]]
        return found


def _words(name: str) -> list[str]:
    """None for a name with a remark, which has a question of its own."""
    return [key for word in name.split() if (key := name_key(word))] if bare_name(name) == name else []


def _told_apart(one: str, other: str) -> bool:
    """By a number or an initial, as clubs tell “Chris B” from “Chris D”."""
    marks = [re.findall(r"\d+|\b[^\W\d]\b|\b[ivx]+\b", name.casefold()) for name in (one, other)]
    if not all(marks) and re.fullmatch(r"[^\divx]", "".join(marks[0] + marks[1])):
        return False  # “Chris” may be short for “Chris B”.
    return marks[0] != marks[1] and name_key(one) != name_key(other)
