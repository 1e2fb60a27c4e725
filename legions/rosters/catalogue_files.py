"""Reads BattleScribe's game data: .gst, .cat and their archives, .gstz and .catz. It knows no game."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Literal
from xml.etree.ElementTree import Element

from legions.rosters.archives import is_archive, unpack
from legions.rosters.limits import MAX_BYTES, MAX_UNPACKED_BYTES, MEGABYTE
from legions.rosters.xml_files import is_xml, parse_xml
from rules_core.catalogue.game_data import Cap, Condition, DataFile, Node, Override, Profile, Switch
from rules_core.documents import LARGEST_NUMBER
from rules_core.names import name_key
from rules_core.refusal import Unreadable

_FORMATS = "Use a .gst, .cat, .gstz or .catz file."
_FETCH_AGAIN = "Correct it, or download it again."
_KINDS: dict[str, Literal["entry", "group", "link"]] = {
    "selectionentry": "entry",
    "selectionentrygroup": "group",
    "entrylink": "link",
}
_DECIMAL = re.compile(r"\d{1,6}(\.\d+)?")


def read_data_file(name: str, data: bytes) -> DataFile:
    """The entries in a file, whatever its extension. Anything else raises `Unreadable`."""
    if len(data) > MAX_BYTES:
        raise Unreadable("too_large", f"The file is over {MAX_BYTES // MEGABYTE} MB. Zip it, as a .gstz or .catz.")
    data = _unpacked(data) if is_archive(data) else data
    if not data.strip():
        raise Unreadable("empty", f"The file is empty. {_FORMATS}")
    if not is_xml(data):
        raise Unreadable("not_game_data", f"The file is not XML. {_FORMATS}")
    root = parse_xml(data, cure=_FETCH_AGAIN)
    if root.tag == "roster":
        raise Unreadable("not_game_data", "The file is a roster, not game data. Check it with `titanledger validate`.")
    if root.tag not in ("gamesystem", "catalogue"):
        raise Unreadable("not_game_data", f"The file is not BattleScribe game data. {_FORMATS}")
    return DataFile(
        name=name,
        system_id=_word(root, "id" if root.tag == "gamesystem" else "gamesystemid").lower(),
        title=_word(root, "name"),
        nodes=_children(root),
        profiles=tuple(map(_profile, root.iter("profile"))),
        rules={_word(rule, "id").lower(): " ".join("".join(rule.itertext()).split()) for rule in root.iter("rule")},
        categories={_word(each, "id").lower(): _word(each, "name") for each in root.iter("categoryentry")},
    )


def _unpacked(data: bytes) -> bytes:
    try:
        return unpack(data)
    except Unreadable as refusal:  # Its own words are about rosters.
        cause = {
            "too_large": f"unpacks to more than {MAX_UNPACKED_BYTES // MEGABYTE} MB. Check that it is the right file",
            "damaged": "is damaged or cut off. Download it again",
            "encrypted": "needs a password. Unpack it and give the file inside",
        }.get(refusal.code, "does not hold just one data file. Unpack it and give the .gst and .cat files inside")
        raise Unreadable(refusal.code, f"The archive {cause}.") from None


def _children(parent: Element) -> tuple[Node, ...]:
    return tuple(_node(element) for element in parent.iterfind("*/*") if element.tag in _KINDS)


def _node(element: Element) -> Node:
    links = element.findall("infolinks/infolink")
    return Node(
        id=_word(element, "id").lower(),
        name=_word(element, "name"),
        kind=_KINDS[element.tag],
        target=_word(element, "targetid").lower(),
        costs={_word(cost, "typeid").lower(): _cost(cost, element) for cost in element.iterfind("costs/cost")},
        overrides=tuple(_overrides(element)),
        categories=tuple(_word(link, "targetid").lower() for link in element.iterfind("categorylinks/categorylink")),
        profiles=tuple(map(_profile, element.iterfind("profiles/profile"))),
        profile_links=tuple(_word(link, "targetid").lower() for link in links if _word(link, "type") == "profile"),
        hidden=_word(element, "hidden") == "true",
        switches=tuple(_switches(element)),
        caps=tuple(_caps(element)),
        rules=(
            *(_word(rule, "id").lower() for rule in element.iterfind("rules/rule")),
            *(_word(link, "targetid").lower() for link in links if _word(link, "type") == "rule"),
        ),
        children=_children(element),
    )


def _switches(holder: Element, outer: tuple[Condition, ...] = ()) -> Iterator[Switch]:
    """`outer` has the conditions of the groups that a modifier lies in."""
    for modifier in holder.iterfind("modifiers/modifier[@field='hidden']"):
        when = Condition(test="and", parts=(*outer, *_conditions(modifier)))
        yield Switch(hides=_word(modifier, "value") == "true", when=when)
    for group in holder.iterfind("modifiergroups/modifiergroup"):
        yield from _switches(group, (*outer, *_conditions(group)))


def _conditions(holder: Element) -> Iterator[Condition]:
    for each in holder.iterfind("conditions/condition"):
        yield Condition(test=_word(each, "type"), subject=_word(each, "childid").lower(), value=_count(each))
    for group in holder.iterfind("conditiongroups/conditiongroup"):
        yield Condition(test=_word(group, "type"), parts=tuple(_conditions(group)))


def _caps(entry: Element) -> Iterator[Cap]:
    changed = {_word(modifier, "field") for modifier in entry.iterfind("modifiers/modifier")}
    for limit in entry.iterfind("constraints/constraint[@type='max'][@field='selections']"):
        yield Cap(scope=_word(limit, "scope"), most=_count(limit), varies=_word(limit, "id") in changed)


def _count(element: Element) -> float:
    """0 for anything but a plain number, such as the -1 that means no limit."""
    return float(written) if _DECIMAL.fullmatch(written := _word(element, "value")) else 0


def _overrides(entry: Element) -> Iterator[Override]:
    for modifier in entry.iterfind("modifiers/modifier[@type='set']"):
        conditions = list(modifier.iter("condition"))
        by_category = [_word(condition, "type") for condition in conditions] == ["instanceOf"]
        if by_category and _DECIMAL.fullmatch(_word(modifier, "value")):
            category, field = _word(conditions[0], "childid").lower(), _word(modifier, "field").lower()
            yield Override(category=category, field=field, value=_cost(modifier, entry))


def _cost(element: Element, entry: Element) -> float:
    written = _word(element, "value")
    with suppress(ValueError):
        if abs(value := float(written or 0)) <= LARGEST_NUMBER:
            return value
    cause = f"“{_word(entry, 'name')[:200]}” has the cost “{written[:40]}”."
    raise Unreadable("damaged", f"{cause} Write it as a plain number, such as 25.0.")


def _profile(element: Element) -> Profile:
    figures = element.iter("characteristic")
    return Profile(
        id=_word(element, "id").lower(),
        name=_word(element, "name"),
        kind=name_key(_word(element, "typename")),
        values={name_key(_word(figure, "name")): " ".join((figure.text or "").split()) for figure in figures},
    )


def _word(element: Element, attribute: str) -> str:
    return " ".join(element.get(attribute, "").split())
