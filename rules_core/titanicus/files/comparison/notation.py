"""Brings their free text and our numbers to one notation, so that only real differences remain."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from rapidfuzz import fuzz, process

from rules_core.catalogue.game_data import Profile
from rules_core.names import name_key
from rules_core.titanicus.figures import Trait

NONE = "none"
_NUMBER = re.compile(r"(?<!\d)-?\d{1,9}")
_TRAIT = re.compile(r" ?(short|long) ?:|([^,.:(){}]+)((?:[({][^(){}]*[)}] ?)*)", re.IGNORECASE)
_A_TYPO = 85


class Figure(NamedTuple):
    label: str
    ours: int | str
    theirs: int | str
    field: str = ""  # Of our card, whose `doubts` may explain a difference.


def numbers(text: str) -> tuple[int, ...]:
    return tuple(map(int, _NUMBER.findall(text.replace("−", "-").replace("–", "-"))))


def joined(values: Iterable[int | None]) -> int | str:
    """One number, or several as `6/9`. Zero is no figure, as a card prints a dash for it."""
    present = [value for value in values if value]
    return present[0] if len(present) == 1 else "/".join(map(str, present)) or NONE


def column(profile: Profile, heading: str, ours: Iterable[int | None], field: str, *, label: str = "") -> Figure:
    return Figure(label or heading, joined(ours), joined(numbers(profile.values.get(name_key(heading), ""))), field)


def lowest(profile: Profile, heading: str, ours: int, field: str) -> Figure:
    """For a column that gives a band, as `9-12`, of which we keep the lower end."""
    return Figure(heading, joined([ours]), joined(numbers(profile.values.get(name_key(heading), ""))[:1]), field)


def traits(profile: Profile, ours: Iterable[Trait], known: Iterable[str]) -> Figure:
    theirs = _read_traits(profile, {name_key(name): name for name in known})
    return Figure("Traits", _listed(ours), _listed(theirs), "traits")


def _read_traits(profile: Profile, known: dict[str, str]) -> Iterable[Trait]:
    """Reads text such as `Short: Melee. Long: Beam (2) {Draining}`. A trait's X may stand in a column of its own."""
    sizes = numbers(profile.values.get("xvalue", ""))
    columns = {"blast": sizes, "limited": numbers(profile.values.get("limited", ""))}
    found = []
    heading = ""
    for band, words, notes in _TRAIT.findall(profile.values.get("trait", "").lower()):
        heading = band or heading
        if key := name_key(words):
            near = process.extractOne(key, list(known), scorer=fuzz.ratio, score_cutoff=_A_TYPO)
            name = known[near[0]] if near else words.strip()
            where = f"{heading} {notes}"
            found.append(
                Trait(
                    name,
                    value=next(iter(numbers(notes) or columns.get(name, ())), 0),
                    draining="draining" in notes,
                    band="long" if "long" in where else "short" if "short" in where else None,
                )
            )
    # Some profiles give a template's size and do not name the trait.
    if '"' in profile.values.get("xvalue", "") and sizes and all(trait.name != "blast" for trait in found):
        found.append(Trait("blast", sizes[0]))
    if len(sizes) == 2:  # One size for each range.
        found = [trait for trait in found if trait.name != "blast"]
        found += [Trait("blast", sizes[0], band="short"), Trait("blast", sizes[1], band="long")]
    return found


def _listed(items: Iterable[Trait]) -> str:
    return ", ".join(sorted(map(str, items))) or NONE
