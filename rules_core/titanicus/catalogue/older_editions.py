"""Gives a club's edition the effects that the shipped cards have gained since it was made.

Only a card that the club has left as it was gains them, and only if it had none: so no figure of the edition changes.
"""

from collections.abc import Iterable
from typing import TypeVar

from msgspec.structs import replace

from rules_core.titanicus.catalogue.cards import CatalogueCard

C = TypeVar("C", bound=CatalogueCard)

_EFFECTS = ("summary", "boons", "ability", "play")


def with_later_effects(cards: Iterable[C], shipped: Iterable[C]) -> list[C]:
    originals = {_key(card): card for card in shipped}
    return [brought_forward(card, originals.get(_key(card))) for card in cards]


def with_later_cards(cards: tuple[C, ...], shipped: Iterable[C]) -> tuple[C, ...]:
    """For a kind of card that the edition may lack. A card is only ever retired, so one that is missing is newer."""
    held = set(map(_key, cards))
    return (*cards, *(card for card in shipped if _key(card) not in held))


def brought_forward(card: C, original: C | None) -> C:
    rewritten = "house" in (card.source, *map(card.sources.get, _EFFECTS))
    boons = getattr(getattr(card, "ability", card), "boons", ())
    if original is None or rewritten or getattr(card, "play", None) or not all(boon.reminder for boon in boons):
        return card
    return replace(card, **{name: getattr(original, name) for name in _EFFECTS if hasattr(original, name)})


def _key(card: CatalogueCard) -> tuple[str, ...]:
    return card.name, getattr(card, "legio", ""), getattr(card, "house", "")
