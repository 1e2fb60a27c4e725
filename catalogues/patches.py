"""An edition's cards as what differs from an earlier edition's, so that a new price is stored in a few hundred bytes.

A patch names only the kinds that changed. It lists each one's cards in order: a card itself, or `[start, stop]` for a
run of the earlier edition's.
"""

from collections.abc import Iterable
from typing import Any

import msgspec

from rules_core.documents import Json


def patch_between(earlier: Json, later: Json) -> Json:
    patch: Json = dict.fromkeys(earlier.keys() - later.keys())  # Null removes a kind.
    for key, cards in later.items():
        if msgspec.json.encode(cards) != msgspec.json.encode(earlier.get(key)):
            patch[key] = _runs(earlier.get(key, []), cards) if isinstance(cards, list) else cards
    return patch


def patched(document: Json, patches: Iterable[Json]) -> Json:
    document = dict(document)
    for patch in patches:
        for key, parts in patch.items():
            document[key] = _cards(document.get(key) or [], parts) if isinstance(parts, list) else parts
    return {key: value for key, value in document.items() if value is not None}


def _runs(earlier: list[Json], cards: list[Json]) -> list[Any]:
    places = {msgspec.json.encode(card): place for place, card in enumerate(earlier)}
    parts: list[Any] = []
    for card in cards:
        place = places.get(msgspec.json.encode(card))
        if place is None:
            parts.append(card)
        elif parts and isinstance(parts[-1], list) and parts[-1][1] == place:
            parts[-1][1] += 1
        else:
            parts.append([place, place + 1])
    return parts


def _cards(earlier: list[Json], parts: list[Any]) -> list[Json]:
    cards: list[Json] = []
    for part in parts:
        cards += earlier[part[0] : part[1]] if isinstance(part, list) else [part]
    return cards
