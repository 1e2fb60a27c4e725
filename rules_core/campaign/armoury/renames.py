"""Tells a territory that was renamed from one that was removed, so that its holder keeps it."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import product

from msgspec.structs import replace

from rules_core.campaign.armoury.events import Economy, EconomySet
from rules_core.campaign.events import Event

ALIKE = 0.7  # Of two spellings, from 0 to 1.


def with_renames(event: Event, before: Economy) -> Event:
    """Worked out once, as the event is written, so that replay decides nothing."""
    if isinstance(event, EconomySet) and event.renamed is None:
        return replace(event, renamed=renames(before.map, event.economy.map) or None)
    return event


def renames(old: Sequence[str], new: Sequence[str]) -> dict[str, str]:
    """Names that are spelt alike, and then those that took another's line in a map that is otherwise the same."""
    gone, come = [name for name in old if name not in new], [name for name in new if name not in old]
    likeness = {
        (was, now): SequenceMatcher(None, was.casefold(), now.casefold()).ratio() for was, now in product(gone, come)
    }
    pairs = sorted((pair for pair in likeness if likeness[pair] >= ALIKE), key=likeness.__getitem__, reverse=True)
    if len(old) == len(new) and len(gone) <= max(1, len(old) // 2):
        pairs += [pair for pair in zip(old, new, strict=True) if pair in likeness]
    found: dict[str, str] = {}
    for was, now in pairs:
        if was not in found and now not in found.values():
            found[was] = now
    return found
