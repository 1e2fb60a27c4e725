"""A card of any game as it is read: its price, and its figures in words, taken from its struct's type."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import msgspec
from msgspec import Struct, inspect

from catalogues.card_form.shapes import SEQUENCES, choices_of, default_of, is_scalar, unwrapped
from rules_core.catalogue.cards import PROVENANCE, CardKind, label_of
from rules_core.documents import Json
from rules_core.names import name_key

# These are shown elsewhere on the face, or are for the rules alone and put in words by a summary.
_NOT_FIGURES = (*PROVENANCE, "name", "aliases", "roster_ids", "retired", "summary", "boons", "play", "lance")
SHORT = 9  # Letters in a figure that shares its row with others.


@dataclass(frozen=True)
class Figure:
    label: str
    lines: list[str]
    house: bool
    doubtful: bool

    @property
    def short(self) -> bool:
        return len(self.lines) == 1 and len(self.lines[0]) <= SHORT


@dataclass(frozen=True)
class CardFace:
    key: str
    title: str
    price: str
    line: str  # Its summary, or its main figures.
    house: bool  # All of it.
    figures: list[Figure]

    @cached_property
    def words(self) -> str:
        """All that a search looks in."""
        figures = (line for figure in self.figures for line in figure.lines)
        return " ".join(map(name_key, (self.title, self.line, *figures)))


def face_of(kind: CardKind, written: Json, *, with_figures: bool = True) -> CardFace:
    card: Any = msgspec.convert(written, kind.shape)
    whole = getattr(card, "source", "") == "house"
    house = () if whole else [name for name, source in written.get("sources", {}).items() if source == "house"]
    figures = [
        Figure(label, lines, name in house, name in written.get("doubts", ()))
        for name, label, lines in (_fields(card) if with_figures else ())
    ]

    line = getattr(card, "summary", "") or getattr(getattr(card, "figures", card), "profile", "")
    return CardFace(kind.key_of(written), kind.title_of(written), price_on(kind, card), line, whole, figures)


def price_on(kind: CardKind, card: Any) -> str:
    """Empty for a card that costs nothing."""
    points = getattr(card, "points", 0)
    return (kind.price(card) if kind.price else "") or f"{points:,} points" * bool(points)


@cache
def _fields_of(shape: type[Struct]) -> tuple[inspect.Field, ...]:
    info = inspect.type_info(shape)
    assert isinstance(info, inspect.StructType)
    return tuple(field for field in info.fields if field.encode_name not in _NOT_FIGURES)


def _fields(struct: Struct) -> Iterator[tuple[str, str, list[str]]]:
    """The name, label and lines of each field that says something."""
    for field in _fields_of(type(struct)):
        value = getattr(struct, field.name)
        if not field.required and not value and not default_of(field):
            continue
        if lines := list(filter(None, _lines(value, field.type))):
            yield field.encode_name, unwrapped(field.type)[2].get("title", label_of(field.name)), lines


def _lines(value: Any, annotated: inspect.Type) -> list[str]:
    shape, _, notes = unwrapped(annotated)
    if value is None:
        return []
    if isinstance(value, Struct):
        if type(value).__str__ is not object.__str__:
            return [str(value)]
        said = [getattr(value, "name", ""), getattr(value, "summary", "")]
        for _, label, lines in _fields(value):
            said += [f"{label}:", *lines] if lines[1:] else [f"{label}: {lines[0]}"]
        return list(filter(None, said))
    if isinstance(shape, inspect.DictType):
        return [f"{key}: {_line(part, shape.value_type)}" for key, part in value.items()]
    if isinstance(shape, inspect.TupleType):
        parts = [
            (unwrapped(item)[2].get("title"), _line(part, item))
            for part, item in zip(value, shape.item_types, strict=True)
        ]
        return [" / ".join(f"{title} {text}" if title else text for title, text in parts)]
    if isinstance(shape, SEQUENCES):
        rows = [_line(part, shape.item_type) or "–" for part in value]
        return [", ".join(rows)] if is_scalar(shape.item_type) else rows
    if isinstance(value, bool):
        return ["Yes" if value else "No"]
    if isinstance(value, str):
        return [label_of(value) if choices_of(shape) else value]
    return [notes.get("printed", "{}").format(value)]


def _line(value: Any, annotated: inspect.Type) -> str:
    return " · ".join(_lines(value, annotated)).replace(": · ", ": ")
