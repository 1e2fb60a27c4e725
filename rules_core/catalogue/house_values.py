"""Which of a card's figures are house values: a club's own, or invented because no source gave them."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any, Literal, TypeAlias, get_args, get_type_hints

from msgspec import Meta, Struct

from rules_core.catalogue.cards import PROVENANCE, label_of

Part: TypeAlias = Literal["unit", "weapon", "rule"]

_NOT_FIGURES = ("name", "aliases", "roster_ids", "retired", *PROVENANCE)


class HouseValues(Struct, frozen=True, kw_only=True):
    """The house values of one card. `figures` are named as a terminal labels them, where it shows them."""

    card: str
    part: Part  # What the card is to its unit: its own figures, a weapon, or wargear and the like.
    figures: tuple[str, ...]
    whole: bool  # No figure of the card is from a source.


def house_values(
    card: Any, part: Part, *, changed: Collection[str] = (), labels: Mapping[str, str] = {}
) -> Iterator[HouseValues]:
    """The house values of a card's struct. `changed` are further fields to count, and `labels` are by field."""
    if card is None:
        return
    source, sources = getattr(card, "source", None), getattr(card, "sources", {})
    fields = [name for name in card.__struct_fields__ if name not in _NOT_FIGURES]
    if house := [name for name in fields if name in changed or sources.get(name, source) == "house"]:
        figures = dict.fromkeys(labels.get(name) or _title(type(card), name) for name in house)
        yield HouseValues(card=card.name, part=part, figures=tuple(figures), whole=house == fields)


def _title(shape: type[Struct], field: str) -> str:
    notes = get_args(get_type_hints(shape, include_extras=True)[field])
    return next((note.title for note in notes if isinstance(note, Meta) and note.title), label_of(field))
