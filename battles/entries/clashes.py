"""Notices when two devices may have logged the same hit."""

from collections.abc import Collection
from typing import Any

from rules_core.battle.effects import Moved, Outcome, touched
from rules_core.battle.namesakes import names_by_id
from rules_core.documents import Json
from rules_core.engine.actions import summary_of
from rules_core.engine.corrections import strike_out
from rules_core.engine.log import Log
from rules_core.refusal import Refusal


class Clash(Refusal):
    """The entry changes something that has changed since its sender last looked."""

    theirs: dict[int, str]  # What the other device logged, by entry number.
    mine: str
    replaces: bool  # Theirs are only taps that this entry would make again, so it can take their place.


def refuse_clash(log: Log[Any], entry: Json, *, seen: int, own: Collection[int] = ()) -> None:
    """Raises `Clash` if the entry touches a track that the entries after number `seen` have changed.

    `own` numbers those of them that the sender knows of all the same, having sent them.
    """
    last = len(log.records)
    if seen > last:
        raise Refusal("bad_number", f"“seen” is {seen}, but the last entry is {last}. Load the battle again.")
    unseen = [number for number in range(max(seen, 1) + 1, last + 1) if number not in own]
    if not unseen:
        return
    then = log.upto(max(seen, 1))
    # The entry is tried on what its sender saw, too: by now the track may be at its end, so that a tap moves nothing.
    tried = [(before, after) for before in (then, log) if (after := _played(before, entry))]
    shared = _changed(then, log) & {pair for before, after in tried for pair in _changed(before, after)}
    if rivals := {number: pairs for number in unseen if shared and (pairs := shared & _changed_by(log, number))}:
        unit, track = min(rivals[min(rivals)])
        name = (names_by_id(then.state) | names_by_id(log.state)).get(unit, "an asset")
        change = f"destroyed {name}" if track == "destroyed" else f"changed {name}’s {track.replace('.', ' ')}"
        clash = Clash(
            "clash",
            f"Another device has {change} since entry {seen}. Check the log, and send this again if it is new.",
        )
        clash.theirs = {number: summary_of(log, number) for number in rivals}
        clash.mine = tried[0][1].outcomes[-1].summary
        clash.replaces = entry.get("type") not in ("adjust", "destroyed", "correct") and all(
            _is_tap(log, number) and _changed_by(log, number) <= shared for number in rivals
        )
        raise clash


def refuse_tapped_ahead(log: Log[Any], answer: Json) -> None:
    """Raises `Clash` if the answer finishes an action whose damage someone has tapped in while it waited.

    It makes no difference that the sender has seen those taps: nothing on a terminal says what they stood for.
    """
    if log.state.pending is None:
        return
    taps = [number for number in range(log.state.pending.entry + 1, len(log.records) + 1) if _is_tap(log, number)]
    # The answer is tried without them, since with a track at its end the action would go another way.
    after = _played(log, *map(strike_out, taps), answer) if taps else None
    if after is None:
        return
    moves = _moves(after.outcomes[-1])
    if rivals := [number for number in taps if (own := _moves(log.outcome(number))) and own <= moves]:
        clash = Clash("clash", "Its damage was tapped in while this waited. Check the log, and say if it is new.")
        clash.theirs = {number: summary_of(log, number) for number in rivals}
        clash.mine, clash.replaces = after.outcomes[-1].summary, True
        raise clash


def _is_tap(log: Log[Any], number: int) -> bool:
    return (log.entry(number) or {}).get("type") == "adjust"


def _moves(outcome: Outcome) -> set[tuple[str, str, bool]]:
    """Each track that it moves, and which way."""
    return {(effect.unit, effect.track, effect.by > 0) for effect in outcome.effects if isinstance(effect, Moved)}


def _played(log: Log[Any], *entries: Json) -> Log[Any] | None:
    try:
        return log.play(*entries)
    except Refusal:
        return None


def _changed_by(log: Log[Any], number: int) -> set[tuple[str, str]]:
    if log.records[number - 1].revised:
        return _changed(log.upto(number - 1), log.upto(number))
    return touched(log.outcome(number).effects)


def _changed(before: Log[Any], after: Log[Any]) -> set[tuple[str, str]]:
    """The (unit, track) pairs that differ through new entries, and through corrections of old ones."""
    pairs: set[tuple[str, str]] = set()
    known = len(before.records)
    revised = {number for record in after.records[known:] for number in record.revised}
    for number in revised.union(range(known + 1, len(after.records) + 1)):
        were, are = before.outcome(number).effects if number <= known else (), after.outcome(number).effects
        pairs |= touched(effect for effect in (*were, *are) if were.count(effect) != are.count(effect))
    return pairs
