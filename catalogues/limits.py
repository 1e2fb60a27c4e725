"""How large a card and a catalogue may grow. The limit on a catalogue is that on its file, so each can be read back."""

from collections.abc import Mapping, Sequence

import msgspec

from rules_core.catalogue.card_changes import Difference
from rules_core.documents import Json
from rules_core.refusal import Refusal
from rules_core.sizes import check_size, count_values

CARD_KB = 20
MOST_ON_A_CARD = 200  # Items in one of its lists.
LARGEST_FILE = 16 * 2**20
MOST_VALUES = 1_000_000
MOST_CARDS = 10_000
FILE_LIMITS = f"{MOST_CARDS:,} cards, {MOST_VALUES:,} values and {LARGEST_FILE // 2**20} MB"


def check_card(change: Difference) -> None:
    """A card that an earlier release stored over the limit may still have its other fields changed."""
    card, before, what = change.after or {}, change.before or {}, f"The card “{change.title}”"
    try:
        check_size(before, what, most_kb=CARD_KB, most_items=MOST_ON_A_CARD)
    except Refusal:
        card = {name: value for name, value in card.items() if value != before.get(name)}
    check_size(card, what, most_kb=CARD_KB, most_items=MOST_ON_A_CARD)


def fits_a_file(cards: Mapping[str, Sequence[Json]]) -> bool:
    """Whether these cards, laid out as they are downloaded, leave room for the rest of the file."""
    text = msgspec.json.format(msgspec.json.encode({"cards": cards}))
    return (
        count_cards(cards) <= MOST_CARDS and len(text) <= LARGEST_FILE - 1000 and count_values(text) <= MOST_VALUES - 10
    )


def count_cards(cards: Mapping[str, Sequence[Json]]) -> int:
    return sum(map(len, cards.values()))
