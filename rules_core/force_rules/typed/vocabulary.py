"""What a game's catalogue says that the words of a list can be."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from rules_core.names import name_key

WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)?")
_COUNTS = {"one": 1, "single": 1, "two": 2, "twin": 2, "double": 2, "dual": 2, "pair of": 2, "three": 3, "four": 4}
_LIST_WORDS = {
    "total": "total, total points, points total, grand total, total cost, army total",
    "limit": "limit, points limit, game size",
    "same": "same, same again, same as above, as above, ditto",
    "none": "none, empty, nothing, no weapon",
    "filler": "a, an, the, both, all, each, armed, equipped, carrying, has, have, is, are, of, in, on, as, its, i, "
    "i'm, am, my, taking, running, bringing, also, another, then, for, mounted, named, called, "
    "titan, gargant, unit, card, company, companies, support, special, detachment, formation, weapon, loadout, arm, "
    "honour, honor, battle honour, bought honour, crew, mission, allegiance, list, army, force, roster, points, pts",
}
_CARD_FORMS = (
    "{}",
    "{} Titan",
    "{} Battle Titan",
    "{} Scout Titan",
    "{} Emperor Titan",
    "{} Class Titan",
    "{} Class",
    "Knight {}",
)
_SAY_TOO_LITTLE = frozenset({"gun", "cannon", "weapon", "head", "arm", "of", "battle", "close", "combat", "super"})


class Meaning(NamedTuple):
    kind: str
    name: str = ""


@dataclass(frozen=True)
class Frame:
    """One of a card's units, as far as arming it goes."""

    kind: str
    mounts: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # Each with the weapons that it may take.
    usual: Mapping[str, str] = field(default_factory=dict)  # What a mount holds unless the list says otherwise.
    fixed: tuple[str, ...] = ()  # The weapons that it always has.
    stands: tuple[str, ...] = ()  # The kinds of model in a formation,
    models: int = 1  # and how many it has in all.

    @cached_property
    def weapon_names(self) -> dict[str, str]:
        """Its weapons by their names, initials and parts of names, where only one answers to them."""
        weapons = {*self.fixed, *(weapon for offered in self.mounts.values() for weapon in offered)}
        claims = defaultdict(set)
        for weapon in weapons:
            for key in _short_keys(weapon):
                claims[key].add(weapon)
        short = {key: rivals.pop() for key, rivals in claims.items() if len(rivals) == 1}
        return short | {key_of(weapon): weapon for weapon in weapons}


@dataclass(frozen=True)
class CardEntry:
    name: str
    points: int
    frames: tuple[Frame, ...]
    aliases: tuple[str, ...] = ()


class Vocabulary:
    """`names` has the game's other words by kind: `weapon`, `honour`, `mission` and `side`."""

    def __init__(
        self, cards: Iterable[CardEntry], names: Mapping[str, Sequence[str]], game_names: Sequence[str]
    ) -> None:
        self.cards, self.names = {card.name: card for card in cards}, names
        # Matched letter for letter, since "Titan Legion: Mortis" names no game.
        self.game = re.compile(rf"\b(?:{'|'.join(map(re.escape, game_names))})(?!\w)", re.IGNORECASE)
        self.meanings: dict[str, Meaning] = {}
        for written, meaning in self._entries():
            self.meanings.setdefault(key_of(written), meaning)
        self.weapon_words = {key_of(word) for weapon in names["weapon"] for word in WORD.findall(weapon)} - {"of"}

    def _entries(self) -> Iterator[tuple[str, Meaning]]:
        """The first meaning of a name stands."""
        cards = self.cards.values()
        yield from ((card.name, Meaning("card", card.name)) for card in cards)
        yield from ((name, Meaning(kind, name)) for kind, names in self.names.items() for name in names)
        for card in cards:
            for name in (card.name, *card.aliases):
                yield from ((form.format(name), Meaning("card", card.name)) for form in _CARD_FORMS)
        for frame in (frame for card in cards for frame in card.frames):
            yield from ((stand, Meaning("stand", stand)) for stand in frame.stands)
            for words in map(WORD.findall, frame.mounts):
                for written in (words, words[::-1], words[-1:]):
                    yield " ".join(written), Meaning("mount", " ".join(sorted(written)))
        yield from ((word, Meaning("count", str(number))) for word, number in _COUNTS.items())
        yield from ((word, Meaning(kind)) for kind, words in _LIST_WORDS.items() for word in words.split(", "))


def key_of(name: str) -> str:
    """A name without its case, accents, spacing, punctuation or plurals."""
    return "".join(key.removesuffix("s") if len(key) > 2 else key for key in map(name_key, WORD.findall(name)))


def _short_keys(weapon: str) -> Iterator[str]:
    words = [key_of(word) for word in WORD.findall(weapon)][:6]
    if len(words) > 2:
        yield "".join(word[:1] for word in words)
    for size in range(1, len(words)):
        yield from ("".join(some) for some in combinations(words, size) if not _SAY_TOO_LITTLE.issuperset(some))
