"""Nothing is rewritten: a correction is a new entry, which carries the outcomes that it changes."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules_core.battle.decide import decide
from rules_core.battle.effects import Outcome, Waiting, apply
from rules_core.battle.entries import Correct, Entry, Keep, Reply, Start, read_entry
from rules_core.battle.hands import Secret
from rules_core.battle.state import Pending, Setup, State, opening_state
from rules_core.documents import Json
from rules_core.forces import F
from rules_core.refusal import Refusal
from rules_core.ruleset import BattleRules

VOID = Outcome(summary="Struck out.")
LAPSED = Outcome(summary="No longer needed: its question was corrected away.")


def entries_in_force(entries: Sequence[Json]) -> list[Json | None]:
    """Each entry as it stands after all corrections; None where it is void. The latest correction wins."""
    replacements: dict[int, Json | None] = {}
    standing: list[Json | None] = []
    for number in range(len(entries), 0, -1):
        logged = entries[number - 1]
        entry = replacements.get(number, logged)
        if entry and logged["type"] == "correct":
            if entry["type"] != "correct":  # Shorthand for what that correction should have said.
                entry = {**logged, "with": entry}
            replacements.setdefault(entry["entry"], _replacement(entry))
        standing.append(entry)
    return standing[::-1]


def secrets_in_force(known: Sequence[Secret], standing: Sequence[Json | None]) -> tuple[Secret, ...]:
    """Those whose entries have been neither struck out nor made into something else."""
    kept = {number for number, entry in enumerate(standing, start=1) if entry and entry["type"] in ("start", "secret")}
    return tuple(secret for secret in known if secret.entry in kept)


def revise(
    rules: BattleRules[F],
    setup: Setup[F],
    entries: Sequence[Json],
    outcomes: Sequence[Outcome],
    correction: Json,
    known: Sequence[Secret] = (),
) -> dict[int, Outcome]:
    """The outcomes that `correction` changes, by entry number."""
    _check_target(rules, entries, correction, before=len(entries) + 1)
    were, are = entries_in_force(entries), entries_in_force([*entries, correction])
    was, now = (opening_state(setup, secrets_in_force(known, standing)) for standing in (were, are))
    if now == was:
        now = was
    revised: dict[int, Outcome] = {}
    for number, (recorded, old, new) in enumerate(zip(outcomes, were, are, strict=False), start=1):
        if new != old:
            outcome = _decide_replacement(rules, now, new)
        elif now == was or new is None or new["type"] == "correct":
            outcome = recorded
        else:
            outcome = _decide_again(rules, was, now, read_entry(new, rules.actions), recorded)
        if outcome != recorded:
            revised[number] = outcome
        if now.pending and _would_be_forgotten(now.pending, outcome, new) and now.pending != was.pending:
            question = now.pending.question
            raise Refusal("incomplete_correction", f"The correction also needs “{question.name}”: {question.text}")
        unchanged = now is was and outcome == recorded
        was = apply(was, recorded.effects)
        now = was if unchanged else apply(now, outcome.effects)
    return revised


def describe(correction: Json) -> Outcome:
    """A correction's own line in the log. Its work is in the outcomes that it revises."""
    verb = "struck out" if correction["with"] is None else "corrected"
    return Outcome(summary=f"Entry {correction['entry']} is {verb}.")


def _replacement(correction: Json) -> Json | None:
    """A correction's own `override` covers the entry that it gives."""
    entry: Json | None = correction["with"]
    if entry and correction.get("override") and not entry.get("override"):
        return {**entry, "override": correction["override"]}
    return entry


def _check_target(rules: BattleRules[F], entries: Sequence[Json], document: Json, *, before: int) -> None:
    correction = read_entry(document, rules.actions)
    if not isinstance(correction, Correct):
        return
    if correction.entry == 1:
        raise Refusal("bad_correction", "The start of a battle cannot be corrected. Start a new battle instead.")
    if not 1 < correction.entry < before:
        raise Refusal("bad_correction", f"There is no entry {correction.entry} to correct; the last is {before - 1}.")
    if correction.replacement is None:
        return
    replacement = read_entry(correction.replacement, rules.actions)
    if isinstance(replacement, Keep):
        raise Refusal(
            "bad_correction",
            "A correction is public, so it cannot hold a secret. Strike the old one out and log a new one.",
        )
    corrects_a_correction = entries[correction.entry - 1]["type"] == "correct"
    if isinstance(replacement, Start) or (isinstance(replacement, Correct) and not corrects_a_correction):
        kind = correction.replacement["type"]
        raise Refusal("bad_correction", f"Entry {correction.entry} cannot become a “{kind}”. Give what happened there.")
    _check_target(rules, entries, correction.replacement, before=correction.entry)


def _decide_replacement(rules: BattleRules[F], state: State[F], document: Json | None) -> Outcome:
    if document is None:
        return VOID
    if document["type"] == "correct":
        return describe(document)
    return decide(rules, state, read_entry(document, rules.actions))


def _decide_again(rules: BattleRules[F], was: State[F], now: State[F], entry: Entry, recorded: Outcome) -> Outcome:
    """A later entry, now that the state before it has changed from `was`."""
    if isinstance(entry, Reply):
        if now.pending is None or now.pending.entry != entry.entry:
            return LAPSED
    elif now.pending != was.pending:
        # A question that a correction opened was not open when this was logged, so it holds nothing up.
        now = replace(now, pending=None)
    fresh = _attempt(rules, now, entry)
    if now.ended:
        return Outcome(summary=recorded.summary, unfit="It now comes after the end of the battle.")
    if isinstance(fresh, Refusal):
        return replace(recorded, unfit=fresh.message)
    if (needs := _waits_for(fresh)) and not _waits_for(recorded) and recorded != LAPSED:
        return replace(recorded, unfit=f"It now also needs “{needs.question.name}”: {needs.question.text}")
    if fresh.effects != recorded.effects and not recorded.unfit and _attempt(rules, was, entry) == fresh:
        return recorded  # Its inputs are the same; only the rules have changed since it was played.
    return fresh


def _attempt(rules: BattleRules[F], state: State[F], entry: Entry) -> Outcome | Refusal:
    try:
        return decide(rules, state, entry)
    except Refusal as refusal:
        return refusal


def _waits_for(outcome: Outcome) -> Pending | None:
    return next((effect.pending for effect in outcome.effects if isinstance(effect, Waiting)), None)


def _would_be_forgotten(pending: Pending, outcome: Outcome, entry: Json | None) -> bool:
    """Only one question can wait, and none outlasts the battle."""
    later = _waits_for(outcome)
    return (later is not None and later.entry != pending.entry) or (entry is not None and entry["type"] == "end")
