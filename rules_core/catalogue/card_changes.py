"""Changing a catalogue's cards, and saying how two catalogues differ. It knows no game."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from rules_core.catalogue.cards import PROVENANCE, CardKind, label_of
from rules_core.documents import Json, convert, to_json
from rules_core.names import listed, name_key
from rules_core.refusal import Refusal

LONGEST_NAME = 120


class Difference(Struct, frozen=True):
    kind: str
    key: str
    title: str
    before: Json | None
    after: Json | None
    summary: str


def kind_named(kinds: Sequence[CardKind], key: str) -> CardKind:
    for kind in kinds:
        if name_key(key) in (name_key(kind.key), name_key(kind.label)):
            return kind
    raise Refusal("unknown_kind", f"There are no cards of the kind “{key}”. Use {listed(kind.key for kind in kinds)}.")


def with_changes(
    kinds: Sequence[CardKind], changes: Mapping[str, Iterable[Json]], *, shipped: Sequence[CardKind]
) -> tuple[CardKind, ...]:
    """The catalogue with these cards added, or laid over those of the same name. A change may give only some fields."""
    changed = {kind.key: kind for kind in kinds}
    for key, cards in changes.items():
        kind = changed[kind_named(kinds, key).key]
        held, originals = kind.by_key(), kind_named(shipped, kind.key).by_key()
        by_name: defaultdict[str, set[str]] = defaultdict(set)
        for card_key, card in held.items():
            by_name[name_key(card["name"])].add(card_key)
        for given in cards:
            card_key = _key_meant(kind, given, by_name)
            by_name[name_key(given["name"])].add(card_key)
            earlier = held.get(card_key, {})
            identity = {name: earlier[name] for name in kind.identity if name in earlier}
            held[card_key] = _marked(kind, earlier | given | identity, originals.get(card_key))
        changed[kind.key] = replace(kind, cards=tuple(held.values()))
    return tuple(changed.values())


def differences(before: Sequence[CardKind], after: Sequence[CardKind]) -> list[Difference]:
    found = []
    for kind in after:
        if (earlier := kind_named(before, kind.key)).cards == kind.cards:
            continue
        old, new = earlier.by_key(), kind.by_key()
        for key, card in (old | new).items():
            if summary := _summary(kind, old.get(key), new.get(key)):
                found.append(Difference(kind.key, key, kind.title_of(card), old.get(key), new.get(key), summary))
    return found


def changes_over(shipped: Sequence[CardKind], kinds: Sequence[CardKind]) -> dict[str, list[Json]]:
    """What `with_changes` needs to make `kinds`: new cards whole, and of the others only the figures that differ."""
    changes: dict[str, list[Json]] = {}
    for difference in differences(shipped, kinds):
        kind, old, new = kind_named(kinds, difference.kind), difference.before, difference.after
        if new is not None:
            whole = kind.in_full(new)
            names = [*kind.identity, *_changed_fields(kind, old, new)] if old else list(new)
            changes.setdefault(kind.key, []).append({name: whole[name] for name in names if name not in PROVENANCE})
    return changes


def _key_meant(kind: CardKind, given: Json, keys_by_name: Mapping[str, set[str]]) -> str:
    name = given.get("name")
    if not isinstance(name, str) or not name_key(name):
        raise Refusal("bad_name", f"A card among the {kind.label} has no “name” with a letter or digit. Give it one.")
    if len(name) > LONGEST_NAME:
        raise Refusal("bad_name", f"The name “{name[:20]}…” is over {LONGEST_NAME} characters. Shorten it.")
    if all(field in given for field in kind.told_apart_by):
        return kind.key_of(given)
    namesakes = list(keys_by_name.get(name_key(name), ()))
    if len(namesakes) > 1:
        fields = listed((f"“{field}”" for field in kind.told_apart_by), "and")
        raise Refusal("ambiguous_card", f"{len(namesakes)} cards are called “{name}”. Give {fields} to say which.")
    return namesakes[0] if namesakes else kind.key_of(given)


def _marked(kind: CardKind, card: Json, original: Json | None) -> Json:
    """The card checked, with each figure that is not as shipped marked as a house value, whatever it claims."""
    marks: Json = {"source": "house", "sources": {}, "doubts": {}}
    if original is not None:
        marks = {name: original.get(name, {}) for name in PROVENANCE}
        house = [name for name in _changed_fields(kind, original, _checked(kind, card, marks)) if name != "retired"]
        marks["sources"] = marks["sources"] | dict.fromkeys(house, "house")
        marks["doubts"] = {name: doubt for name, doubt in marks["doubts"].items() if name not in house}
    return _checked(kind, card, marks)


def _checked(kind: CardKind, card: Json, marks: Json) -> Json:
    kept = {name: mark for name, mark in marks.items() if name in kind.shape.__struct_encode_fields__}
    card = card | kept | {"name": " ".join(card["name"].split())}
    with suppress(msgspec.ValidationError):  # First as people type it, with "5" for 5; then strictly, for the message.
        card = to_json(msgspec.convert(card, kind.shape, strict=False))
    return to_json(convert(card, kind.shape, f"The card “{card['name']}”"))


def _changed_fields(kind: CardKind, old: Json, new: Json) -> list[str]:
    if old == new:
        return []
    old, new = kind.in_full(old), kind.in_full(new)
    return [name for name in new if name not in PROVENANCE and old[name] != new[name]]


def _summary(kind: CardKind, old: Json | None, new: Json | None) -> str:
    if old is None or new is None:
        return "added" if old is None else "removed"
    return "; ".join(_phrases(kind, old, new))


def _phrases(kind: CardKind, old: Json, new: Json) -> Iterator[str]:
    for name in _changed_fields(kind, old, new):
        was, now = kind.in_full(old)[name], kind.in_full(new)[name]
        if name == "retired":
            yield "retired" if now else "brought back"
        elif name == "picture":
            yield "new picture" if now else "picture removed"
        else:
            yield from moves(label_of(name), was, now)


def moves(label: str, was: object, now: object) -> Iterator[str]:
    """A phrase for each figure that differs, such as `Head, direct 11 → 12`."""
    if isinstance(was, dict) and isinstance(now, dict):
        for name in was | now:
            yield from moves(f"{label}, {label_of(name).lower()}".removeprefix(", "), was.get(name), now.get(name))
    elif was != now:
        yield f"{label} {_in_words(was)} → {_in_words(now)}"


def _in_words(value: object, *, inner: bool = False) -> str:
    if isinstance(value, dict):
        return " ".join(str(part) if name == "name" else f"{name} {_in_words(part)}" for name, part in value.items())
    if isinstance(value, list):
        return ("/" if inner else ", ").join(_in_words(part, inner=True) for part in value) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value in (None, "") else str(value)
