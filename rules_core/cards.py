"""A game's catalogue as plain data, so that a club can edit any game's cards with one editor.

The editor draws a card's form from its struct. `Annotated[int, msgspec.Meta(title=..., description=...)]` gives a
field its label and hint. Every card has a `name`; `source`, `sources` and `doubts`, where it has them, say where its
figures come from.
"""

from collections.abc import Iterable

from msgspec import Struct

from rules_core.documents import Json


class CardKind(Struct, frozen=True, kw_only=True):
    key: str  # Of its list in the catalogue's document, such as "weapons".
    label: str  # Plural, such as "Weapons".
    shape: type[Struct]
    cards: tuple[Json, ...]
    told_apart_by: tuple[str, ...] = ()  # The fields in which cards of one name differ, such as a weapon's racks.


def document_of(kinds: Iterable[CardKind], version: str) -> Json:
    return {"version": version} | {kind.key: list(kind.cards) for kind in kinds}
