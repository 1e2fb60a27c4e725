"""The cards on the battle page: the reader's hand, and the other side's that are in the open.

It is all drawn from the reader's own copy of the log, which holds no secret that they may not see.
"""

from collections.abc import Collection
from typing import NamedTuple

from battles.forms.offers import Offer, card_offer
from rules_core.forms import HeldCard, Lead


class ShownCard(NamedTuple):
    card: HeldCard
    status: str  # The line under its name.
    offer: Offer | None = None
    button: str = ""

    @property
    def tone(self) -> str:
        return "quiet" if not self.card.form else "primary" if self.card.due else ""


class Pile(NamedTuple):
    title: str
    cards: list[ShownCard]


class Holder(NamedTuple):
    title: str
    piles: list[Pile]


class Hand(NamedTuple):
    holders: list[Holder]
    playable: int  # Of the reader's own.
    due: list[ShownCard]  # Reactions come first.

    @property
    def reactions(self) -> list[ShownCard]:
        return [shown for shown in self.due if shown.card.cued]

    @property
    def reminder(self) -> str:
        """The card that the Cards button names. A reaction has a button of its own."""
        return next((shown.card.name for shown in self.due if not shown.card.cued), "")


def hand_shown(
    lead: Lead, names: dict[str, str], own: Collection[str], *, playing: bool, rivals: Collection[str] = ()
) -> Hand | None:
    """`names` are what to call the sides. `own` are those that this phone plays for, and `rivals` have their own."""
    holders, now = [], []
    titles = {side: f"The cards of {name}" for side, name in names.items()} | {"": "The battlefield"}
    for side in sorted(titles, key=lambda side: side not in own):
        cards = [card for card in lead.hand if card.side == side]
        if piles := _piles(cards, playing=playing, anyway=playing and side not in rivals):
            yours = side in own and len(own) == 1
            holders.append(Holder("Your hand" if yours else titles[side], piles))
        now += [_playable(card) for card in cards if card.form and playing and side in own]
    due = sorted((shown for shown in now if shown.card.due), key=lambda shown: not shown.card.cued)
    return Hand(holders, len(now), due) if holders else None


def _piles(cards: list[HeldCard], *, playing: bool, anyway: bool) -> list[Pile]:
    """A card with one copy in play and another in hand is in two of them."""
    now = sorted((card for card in cards if card.form and playing), key=lambda card: (not card.cued, not card.due))
    later = [card for card in cards if card.left and card not in now]
    spent = [card for card in cards if not (card.left or card.ends)]
    piles = (
        Pile("Play now", [_playable(card) for card in now]),
        Pile("Later", [_out_of_time(card, card.timing, playing=anyway) for card in later]),
        Pile("In play", [_in_play(card) for card in cards if card.ends]),
        Pile("Spent", [_out_of_time(card, "Past its time" * bool(card.anyway), playing=anyway) for card in spent]),
    )
    return [pile for pile in piles if pile.cards]


def _playable(card: HeldCard) -> ShownCard:
    return ShownCard(card, _with_copies(card, card.timing), card_offer(card, card.form) if card.form else None, "Play")


def _out_of_time(card: HeldCard, status: str, *, playing: bool) -> ShownCard:
    offer = card_offer(card, card.anyway) if card.anyway and playing else None
    return ShownCard(card, _with_copies(card, status), offer, "Play anyway")


def _in_play(card: HeldCard) -> ShownCard:
    return ShownCard(card, f"On {card.on}. {card.ends}" if card.on else card.ends)


def _with_copies(card: HeldCard, status: str) -> str:
    return f"{status} · {card.left} copies" if card.left > 1 else status
