"""A game's catalogue as plain data, so that a club can edit any game's cards with one editor.

The editor draws a card's form from its struct. `Annotated[int, msgspec.Meta(title=..., description=...)]` gives a
field its label and hint, and `extra={"printed": "{}+"}` says how the Cards page prints a number. Every card has a
`name`; `source`, `sources` and `doubts`, where it has them, say where its figures come from.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, TypeAlias, TypeVar

import msgspec
from msgspec import Struct

from rules_core.catalogue.guides import Guide
from rules_core.catalogue.references import Reference
from rules_core.catalogue.vocabulary import Vocabulary
from rules_core.documents import Json
from rules_core.names import name_key

S = TypeVar("S", bound=Struct)

PROVENANCE = ("source", "sources", "doubts")


Path: TypeAlias = tuple[str | int, ...]  # From a card to one of its fields.


class FieldFlaw(NamedTuple):
    path: Path
    message: str


class CardKind(Struct, frozen=True, kw_only=True):
    key: str  # Of its list in the catalogue's document, such as "weapons".
    label: str  # Plural, such as "Weapons".
    shape: type[Struct]
    cards: tuple[Json, ...]
    told_apart_by: tuple[str, ...] = ()  # The fields in which cards of one name differ, such as a weapon's racks.
    vocabulary: Vocabulary | None = None  # Of the special rules that its cards may list under `boons`.
    flaws: Callable[[Json], Iterable[FieldFlaw]] | None = None  # Finds whatever else makes no sense in a card.
    guides: Mapping[type, Guide] = {}  # For the editor, by struct.
    starters: Mapping[str, Json] = {}  # Examples that a new card may start from, by what each is.
    # For a card from an older edition: the fields that it plays with, which that edition did not hold.
    inherited: Callable[[Json], Json] | None = None
    references: tuple[Reference, ...] = ()  # For the editor, which matches them in this order.
    price: Callable[[Any], str] | None = None  # Words the price of a card's struct, where `points` do not say it all.

    @property
    def identity(self) -> tuple[str, ...]:
        """The fields by which forces find a card, and which therefore never change."""
        return ("name", *self.told_apart_by)

    def key_of(self, card: Json) -> str:
        """The card's identity, fit for an address."""
        return "-".join(name_key(part) for part in (card["name"], *sorted(self._marks(card))))

    def title_of(self, card: Json) -> str:
        marks = ", ".join(label_of(mark) if mark.islower() else mark for mark in self._marks(card))
        return f"{card['name']} ({marks})" if marks else str(card["name"])

    def by_key(self) -> dict[str, Json]:
        return {self.key_of(card): card for card in self.cards}

    def in_full(self, card: Json) -> Json:
        """The card with the fields that it leaves at their defaults."""
        struct = _with_own_defaults(msgspec.convert(card, self.shape))
        fields = dict(zip(self.shape.__struct_encode_fields__, msgspec.structs.astuple(struct), strict=True))
        return msgspec.json.decode(msgspec.json.encode(fields), type=Json)

    def _marks(self, card: Json) -> list[str]:
        values = [card[name] for name in self.told_apart_by if card.get(name)]
        return [str(part) for value in values for part in (value if isinstance(value, list | tuple) else [value])]


def _with_own_defaults(value: Any) -> Any:
    """msgspec omits a default by identity, so one that was written out would make two equal cards differ."""
    if type(value) is tuple:
        return tuple(map(_with_own_defaults, value))
    if not isinstance(value, Struct):
        return value
    defaults = dict(zip(reversed(value.__struct_fields__), reversed(value.__struct_defaults__), strict=False))
    fields = {
        name: defaults[name] if name in defaults and held == defaults[name] else _with_own_defaults(held)
        for name, held in msgspec.structs.asdict(value).items()
    }
    return msgspec.structs.replace(value, **fields)


def label_of(field: str) -> str:
    return field.replace("_", " ").replace("-", " ").capitalize()


def document_of(kinds: Iterable[CardKind], version: str) -> Json:
    return {"version": version} | {kind.key: list(kind.cards) for kind in kinds}


def figures_from(card: Struct, shape: type[S], **others: object) -> S:
    """A `shape` with the card's value for each field that both have, unless `others` gives that field."""
    shared = {name: getattr(card, name) for name in shape.__struct_fields__ if name in card.__struct_fields__}
    return shape(**shared | others)
