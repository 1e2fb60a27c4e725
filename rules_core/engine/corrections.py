"""Nothing is rewritten: a correction is a new entry, which carries the outcomes that it changes."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec.structs import replace

from rules_core.battle.effects import Outcome, Waiting, apply
from rules_core.battle.entries import Correct, Entry, FaceDown, Hand, Keep, Reply, Start, read_entry
from rules_core.battle.hands import Secret
from rules_core.battle.state import Pending, State
from rules_core.dice import Question
from rules_core.documents import Json
from rules_core.engine.decide import decide
from rules_core.forces import F
from rules_core.refusal import Refusal
from rules_core.ruleset import BattleRules

_VOID = Outcome(summary="Struck out.")
_LAPSED = Outcome(summary="No longer needed: its question was corrected away.")


class IncompleteCorrection(Refusal):
    """A correction that raises a question and gives no answer to it."""

    def __init__(self, question: Question) -> None:
        message = f"The correction also needs this: {question.text}"
        super().__init__("incomplete_correction", message, detail=f"It is named “{question.name}”.")


def action_of(entry: Json, number: int) -> int:
    """The number of the action that entry `number` is, or continues."""
    return int(entry["entry"]) if entry["type"] == "answer" else number


def entries_in_force(entries: Sequence[Json], *, after: int = 0) -> tuple[Json | None, ...]:
    """Each entry as it stands after all corrections; None where it is void. The latest correction wins.

    `entries` are those that follow number `after`, and none of them corrects an earlier one.
    """
    standing: list[Json | None] = list(entries)
    replaced: set[int] = set()
    for index in reversed([index for index, logged in enumerate(entries) if logged["type"] == "correct"]):
        if (entry := standing[index]) is None:
            continue
        if entry["type"] != "correct":  # Shorthand for what that correction should have said.
            entry = standing[index] = {**entries[index], "with": entry}
        if (target := entry["entry"] - after - 1) not in replaced:
            replaced.add(target)
            standing[target] = _replacement(entry)
    return tuple(standing)


def has_lapsed(entry: Json, outcome: Outcome) -> bool:
    """Whether this is an answer whose question was corrected away. Any other answer opens or closes a question."""
    return entry["type"] == "answer" and not outcome.effects and not outcome.unfit


def targets_of(entry: Json | None) -> Iterator[int]:
    """The entry that a correction names, and any that its replacement names in turn."""
    while entry and entry["type"] == "correct":
        yield entry["entry"]
        entry = entry["with"]


def secrets_in_force(known: Sequence[Secret], standing: Callable[[int], Json | None]) -> tuple[Secret, ...]:
    """Those whose entries have been neither struck out nor made into something else."""
    entries = ((secret, standing(secret.entry)) for secret in known)
    return tuple(secret for secret, entry in entries if entry and entry["type"] in ("start", "secret", "hand"))


def revise(
    rules: BattleRules[F],
    was: State[F],
    now: State[F],
    later: Iterable[tuple[Outcome, Json | None, Json | None]],
) -> dict[int, Outcome]:
    """The outcomes that a correction changes, by entry number.

    `was` and `now` are one moment before all that it touches, without it and with it. `later` gives each entry since:
    its outcome, and how it stands without the correction and with it.
    """
    revised: dict[int, Outcome] = {}
    # The actions corrected so far. Until there is one the two may differ in their secrets, but nothing rests on those.
    reached: set[int] = set()
    for number, (recorded, old, new) in enumerate(later, start=was.entries + 1):
        if now is not was and now == was:
            now = was  # So that they are not compared again.
        if new != old:
            reached.update(action_of(entry, number) for entry in (old, new) if entry)
            outcome = _decide_replacement(rules, now, new)
        elif not reached or now is was or new is None or new["type"] == "correct":
            outcome = recorded
        else:
            own = action_of(new, number) in reached
            outcome = _continue_corrected(rules, now, new) if own else _decide_again(rules, was, now, new, recorded)
        if outcome != recorded:
            revised[number] = outcome
        if now.pending and _would_be_forgotten(now.pending, outcome, new) and not _same_question(now, was):
            raise IncompleteCorrection(now.pending.question)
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


def check_target(rules: BattleRules[F], logged: Callable[[int], Json], document: Json, *, before: int) -> None:
    """Refuses a correction that cannot be entry number `before`. `logged` gives an entry by its number."""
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
    if isinstance(replacement, Keep | FaceDown | Hand):
        raise Refusal(
            "bad_correction",
            "A correction is public, so it cannot hold a secret. Strike the old one out and log a new one.",
        )
    corrects_a_correction = logged(correction.entry)["type"] == "correct"
    if isinstance(replacement, Start) or (isinstance(replacement, Correct) and not corrects_a_correction):
        kind = correction.replacement["type"]
        raise Refusal("bad_correction", f"Entry {correction.entry} cannot become a “{kind}”. Give what happened there.")
    check_target(rules, logged, correction.replacement, before=correction.entry)


def _decide_replacement(rules: BattleRules[F], state: State[F], document: Json | None) -> Outcome:
    if document is None:
        return _VOID
    if document["type"] == "correct":
        return describe(document)
    return decide(rules, state, read_entry(document, rules.actions))


def _continue_corrected(rules: BattleRules[F], state: State[F], answer: Json) -> Outcome:
    """A later answer of the corrected action itself. It never keeps its old effects, which the correction disowns."""
    fresh = _attempt(rules, state, read_entry(answer, rules.actions))
    return _LAPSED if isinstance(fresh, Refusal) else fresh


def _decide_again(rules: BattleRules[F], was: State[F], now: State[F], document: Json, recorded: Outcome) -> Outcome:
    """A later entry, now that the state before it has changed from `was`."""
    entry = read_entry(document, rules.actions)
    if isinstance(entry, Reply):
        if now.pending is None or now.pending.entry != entry.entry:
            return _LAPSED
    elif not _same_question(now, was):
        # A question that a correction opened was not open when this was logged, so it holds nothing up.
        now = replace(now, pending=None)
    fresh = _attempt(rules, now, entry)
    if now.ended:
        return Outcome(summary=recorded.summary, unfit="It now comes after the end of the battle.")
    if isinstance(fresh, Refusal):
        return recorded if has_lapsed(document, recorded) else replace(recorded, unfit=fresh.message)
    if (needs := _waits_for(fresh)) and not _waits_for(recorded) and not has_lapsed(document, recorded):
        return replace(recorded, unfit=f"It now also needs this: {needs.question.text}")
    if fresh.effects != recorded.effects and not recorded.unfit and _attempt(rules, was, entry) == fresh:
        return recorded  # Its inputs are the same; only the rules have changed since it was played.
    return fresh


def _same_question(one: State[F], other: State[F]) -> bool:
    """One of them may have been worded by an earlier release."""
    return (one.pending and one.pending.wordless) == (other.pending and other.pending.wordless)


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


def strike_out(number: int) -> Json:
    return {"type": "correct", "entry": number, "with": None}
