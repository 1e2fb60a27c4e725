"""A catalogue's cards as its page lists them: by kind, and narrowed by a search."""

from collections.abc import Iterable
from dataclasses import dataclass

import msgspec

from catalogues.browsing.faces import price_on
from catalogues.models import Catalogue
from catalogues.selectors import cards_of
from rules_core.catalogue.card_changes import Difference
from rules_core.catalogue.card_rules import flawed_rules
from rules_core.catalogue.cards import CardKind
from rules_core.names import name_key


@dataclass(frozen=True)
class ShelvedCard:
    key: str
    title: str
    price: str
    retired: bool
    changed: bool
    flawed: bool  # It has a special rule that is not applied.


@dataclass(frozen=True)
class CardShelf:
    kind: CardKind
    cards: list[ShelvedCard]


def shelves_of(catalogue: Catalogue, changes: Iterable[Difference], query: str) -> list[CardShelf]:
    """A card is found by all the words of `query`, in any order. An empty shelf shows only without one."""
    changed = {(change.kind, change.key) for change in changes}
    words = [name_key(word) for word in query.split()]
    shelves = []
    for kind in cards_of(catalogue.edition_id):
        cards = [
            ShelvedCard(
                key,
                kind.title_of(card),
                price=price_on(kind, msgspec.convert(card, kind.shape)),
                retired=bool(card.get("retired")),
                changed=(kind.key, key) in changed,
                flawed=(kind.key, key) in changed and any(flawed_rules(card, kind.vocabulary)),
            )
            for key, card in sorted(kind.by_key().items())
            if all(word in key.replace("-", "") for word in words)
        ]
        if cards or not words:
            shelves.append(CardShelf(kind, cards))
    return shelves
