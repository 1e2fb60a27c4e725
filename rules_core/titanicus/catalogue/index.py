"""Finds cards by name, as players and other builders write it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

from rules_core.names import name_key
from rules_core.titanicus.catalogue.cards import CatalogueCard

E = TypeVar("E", bound=CatalogueCard)

_OPTIONAL_WORDS = re.compile("titan|legio|maniple|light|battle(?:line|force)?")
# Taken off one after another until a name matches: "[WH]", "=Audax=", "(War Griffons)".
_TAGS = (re.compile(r"\[[^\[\]]*\]"), re.compile("=[^=]*="), re.compile(r"\([^()]*\)"))


class Index(Generic[E]):
    def __init__(self, cards: Iterable[E]) -> None:
        self._entries = tuple(cards)
        self.offered = tuple(card for card in self._entries if not card.retired)
        self._by_roster_id = {roster_id: card for card in self._entries for roster_id in card.roster_ids}
        self._by_key: dict[str, list[E]] = defaultdict(list)
        for card in self._entries:
            for key in {_key(name) for name in (card.name, *card.aliases)}:
                self._by_key[key].append(card)
        self._by_name = {card.name: self._search(card.name) for card in self._entries}  # As the builder writes them.

    def __iter__(self) -> Iterator[E]:
        return iter(self._entries)

    def all_named(self, written: str) -> tuple[E, ...]:
        return self._by_name.get(written) or self._search(written)

    def _search(self, written: str) -> tuple[E, ...]:
        for tag in _TAGS:
            written = tag.sub(" ", written)
            if found := self._by_key.get(_key(written)):
                return tuple(found)
        return ()

    def named(self, written: str) -> E | None:
        return next(iter(self.all_named(written)), None)

    def in_roster(self, roster_id: str, name: str) -> E | None:
        return self._by_roster_id.get(roster_id) or self.named(name)


def untagged(name: str) -> str:
    """The name without the tags that the community's data puts round it."""
    return " ".join(_TAGS[1].sub(" ", _TAGS[0].sub(" ", name)).split()) or name


def _key(name: str) -> str:
    return _OPTIONAL_WORDS.sub("", name_key(name))
