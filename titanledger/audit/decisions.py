"""Decides a battle's entries again, each against the stored log as it stood just before it.

Only effects are compared, so a release may reword any line of the log, or any shipped card.
"""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec.structs import replace

from battles.log_cache import History
from battles.sight import Sight, seen
from rules_core.battle.effects import AssetPlaced, CardPlayed, Effect, MissionSet, Outcome, Revealed, Waiting
from rules_core.battle.hands import Secret
from rules_core.engine.log import Log, Record
from rules_core.refusal import Refusal
from titanledger.audit.findings import Finding

_PROSE = ("summary", "text", "ask")  # On the copy of a card that an effect holds.


def check_decisions(history: History) -> Iterator[Finding]:
    """Every fault, but one notice a battle: a changed rule shows in dozens of entries, which would bury the faults."""
    findings = list(_findings(history))
    yield from (finding for finding in findings if finding.fault)
    if notices := [finding.text for finding in findings if not finding.fault]:
        more = f" Later entries that differ too, and stand: {len(notices) - 1:,}." if notices[1:] else ""
        yield Finding(notices[0] + more, fault=False)


def _findings(history: History) -> Iterator[Finding]:
    whole = history.log.knowing(_secrets_of(history))
    first, *later = whole.records
    log = Log.replay(whole.ruleset, whole.state.setup, [first])
    if difference := _start_difference(log):
        yield _finding(1, first, difference, log)
    for number, record in enumerate(later, start=2):
        difference = _difference(log, record)
        if difference and all(_difference(view, record) for view in _partial_views(log, record)):
            yield _finding(number, record, difference, log)
        # The stored outcome carries on, so that one difference does not spill into every later entry.
        log = log.extended(record)


def _finding(number: int, record: Record, difference: str, log: Log[Any]) -> Finding:
    current = log.ruleset.battles.version
    if record.version == current:
        return Finding(f"Entry {number} {difference}")
    versions = f"was played under version {record.version} of the rules, and stands. Under version {current} it"
    return Finding(f"Entry {number} {versions} {difference}", fault=False)


def _secrets_of(history: History) -> dict[int, tuple[Secret, ...]]:
    """Secrets lie beside the log and can be erased, but one that was revealed can be read from the log itself."""
    known = {secret.id: secret for held in history.sealed.values() for secret in held}
    for record in history.log.records:
        for outcome in (record.outcome, *record.revised.values()):
            for effect in outcome.effects:
                if isinstance(effect, Revealed):
                    known.setdefault(effect.secret.id, effect.secret)
    by_entry: dict[int, tuple[Secret, ...]] = {}
    for secret in known.values():
        by_entry[secret.entry] = (*by_entry.get(secret.entry, ()), secret)
    return by_entry


def _partial_views(log: Log[Any], decided: Record) -> Iterator[Log[Any]]:
    """An entry is decided with only the secrets that its sender could see, and the log does not say which.

    They saw none, or one side's: all of them, or as a stand-in only the later ones. They also saw any that they had
    logged themselves, of which only those that the entry revealed can have mattered.
    """
    if shown := {effect.secret.id for effect in decided.outcome.effects if isinstance(effect, Revealed)}:
        records = [replace(each, secrets=tuple(s for s in each.secrets if s.id in shown)) for each in log.records]
        yield Log.replay(log.ruleset, log.state.setup, records)
    firsts = {(secret.side, secret.entry) for record in log.records for secret in record.secrets}
    for sights in [{}, *({side: Sight(first - 1)} for side, first in sorted(firsts))] if firsts else ():
        records = [replace(record, secrets=seen(record.secrets, sights)) for record in log.records]
        yield Log.replay(log.ruleset, log.state.setup, records)


def _start_difference(log: Log[Any]) -> str | None:
    """A battle keeps its figures but not their catalogue, so only one with today's figures can be started again."""
    stored = log.records[0]
    try:
        fresh = Log.start(log.ruleset, stored.entry)
    except Refusal:
        return None
    if _plain(fresh.state.setup) != _plain(log.state.setup):
        return None
    return _contrast(stored.outcome, fresh.outcomes[0])


def _difference(log: Log[Any], stored: Record) -> str | None:
    try:
        fresh = log.decide(stored.entry)
    except Refusal as refusal:
        return f"is refused: {refusal.message}"
    for number in sorted(stored.revised.keys() | fresh.revised.keys()):
        untouched = log.outcome(number)  # A correction also lists the entries that it merely rewords.
        was, now = stored.revised.get(number, untouched), fresh.revised.get(number, untouched)
        if _contrast(was, now) or bool(was.unfit) != bool(now.unfit):
            return f"is a correction that changes entry {number} otherwise than the log says."
    return _contrast(stored.outcome, fresh.outcome)


def _contrast(stored: Outcome, fresh: Outcome) -> str | None:
    was, now = (list(map(_wordless, outcome.effects)) for outcome in (stored, fresh))
    if _plain(was) == _plain(now):
        return None
    return f"differs in its effects: the log has {_json(was)}, and the rules give {_json(now)}."


def _wordless(effect: Effect) -> object:
    if isinstance(effect, MissionSet | CardPlayed | AssetPlaced):
        return _without_prose(_plain(effect))
    return Waiting(effect.pending.wordless) if isinstance(effect, Waiting) and effect.pending else effect


def _without_prose(value: object) -> object:
    if isinstance(value, dict):
        return {name: _without_prose(part) for name, part in value.items() if name not in _PROSE}
    return list(map(_without_prose, value)) if isinstance(value, list) else value


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _plain(value: object) -> object:
    """The same before and after storing, which turns tuples into lists."""
    return msgspec.json.decode(_json(value))
