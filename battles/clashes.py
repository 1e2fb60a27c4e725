"""Notices when two devices may have logged the same hit."""

from itertools import zip_longest
from typing import Any

from rules_core.battle.effects import touched
from rules_core.battle.log import Log
from rules_core.documents import Json
from rules_core.refusal import Refusal


class Clash(Refusal):
    """The entry changes something that has changed since its sender last looked."""


def refuse_clash(log: Log[Any], entry: Json, *, seen: int) -> None:
    """Raises `Clash` if the entry touches a track that the entries after number `seen` have changed."""
    last = len(log.records)
    if seen > last:
        raise Refusal("bad_number", f"“seen” is {seen}, but the last entry is {last}. Load the battle again.")
    if seen == last:
        return
    then = log.upto(max(seen, 1))
    # The entry is tried on what its sender saw, too: by now the track may be at its end, so that a tap moves nothing.
    if shared := _changed(then, log) & (_would_change(then, entry) | _would_change(log, entry)):
        unit, track = min(shared)
        name = log.state.units[unit].name
        change = f"destroyed {name}" if track == "destroyed" else f"changed {name}’s {track.replace('.', ' ')}"
        raise Clash(
            "clash",
            f"Another device has {change} since entry {seen}. Check the log, and send this again if it is new.",
        )


def _would_change(log: Log[Any], entry: Json) -> set[tuple[str, str]]:
    try:
        return _changed(log, log.play(entry))
    except Refusal:
        return set()


def _changed(before: Log[Any], after: Log[Any]) -> set[tuple[str, str]]:
    """The (unit, track) pairs that differ through new entries, and through corrections of old ones."""
    pairs: set[tuple[str, str]] = set()
    for old, new in zip_longest(before.outcomes, after.outcomes):
        if old is not new:
            were, are = old.effects if old else (), new.effects
            pairs |= touched(effect for effect in (*were, *are) if were.count(effect) != are.count(effect))
    return pairs
