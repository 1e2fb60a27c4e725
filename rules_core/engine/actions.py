"""An action and its answers are logged as several entries. A player thinks of them, and corrects them, as one."""

import dataclasses
from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec.structs import replace

from rules_core.battle.effects import Outcome, Waiting, apply_all
from rules_core.battle.entries import FREE_TEXT
from rules_core.battle.namesakes import names_by_id
from rules_core.battle.state import State
from rules_core.documents import Json
from rules_core.engine.corrections import action_of, has_lapsed
from rules_core.engine.log import STRIDE, Log


class Action(NamedTuple):
    number: int  # Of its first entry.
    entry: Json  # That entry, with every answer that came later.
    answered_in: tuple[int, ...]  # The numbers of those later entries.
    outcome: Outcome  # Of its last entry.
    stands: bool  # If not, it is given as it was first logged.
    flagged: bool


def whole_action(log: Log[Any], number: int) -> Action:
    """The action that entry `number` is, or continues."""
    first = action_of(log.entry(number) or log.records[number - 1].entry, number)
    stands = log.entry(first) is not None
    steps: list[tuple[int, Json, Outcome]] = []
    for each in range(first, len(log.records) + 1):
        record = log.records[each - 1]
        entry, outcome = (log.entry(each), log.outcome(each)) if stands else (record.entry, record.outcome)
        if entry and action_of(entry, each) == first and not has_lapsed(entry, outcome):
            steps.append((each, entry, outcome))
    whole = steps[0][1]
    for _, entry, outcome in steps:
        whole = _continued(whole, entry, outcome)
    later = tuple(each for each, _, _ in steps[1:])
    return Action(first, whole, later, steps[-1][2], stands, any(outcome.unfit for _, _, outcome in steps))


def before(log: Log[Any], number: int) -> Log[Any]:
    """The log, with the state that entry `number` is now decided in. Unlike `upto`, it knows of later corrections."""
    milestone = log.milestones[(number - 1) // STRIDE]
    state = apply_all(milestone, [log.outcome(each) for each in range(milestone.entries + 1, number)])
    return dataclasses.replace(log, state=replace(state, secrets=log.state.secrets))


def summary_of(log: Log[Any], number: int) -> str:
    """An entry's line for a player. A correction's own names an entry by its number, so it is put in words."""
    entry = log.entry(number)
    corrects = entry is not None and entry["type"] == "correct"
    return what_was_corrected(log, number) if corrects else log.outcome(number).summary


def what_was_corrected(log: Log[Any], number: int) -> str:
    """For the correction that is entry `number`: each thing that it changed, such as “target Jackal → Vixen”."""
    correction = log.records[number - 1].entry
    if correction["with"] is None:
        return _what_was_struck_out(log, number)
    was = whole_action(log.upto(number - 1), correction["entry"])
    if not was.stands:
        return f"Restored: {was.outcome.summary}"
    old, new = (dict(_statements(log.state, entry)) for entry in (was.entry, correction["with"]))
    changed = [name for name in new | old if old.get(name) != new.get(name)]
    said = "; ".join(f"{name[-1]} {old.get(name, 'none')} → {new.get(name, 'none')}" for name in changed)
    return f"Corrected: {said or 'nothing changed'}."


def _what_was_struck_out(log: Log[Any], number: int) -> str:
    """Striking out a correction takes that back, so each link of a chain of them reverses the last."""
    record, restores = log.records[log.records[number - 1].entry["entry"] - 1], False
    while record.entry["type"] == "correct":
        replaced = record.entry["with"] is not None
        record, restores = log.records[record.entry["entry"] - 1], not restores
        if replaced:
            return f"{'Correction undone' if restores else 'Correction restored'}: {record.outcome.summary}"
    return f"{'Restored' if restores else 'Undone'}: {record.outcome.summary}"


def _statements(state: State[Any], entry: Json, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], str]]:
    """Each value in words, under a key that ends with its name in words."""
    names = names_by_id(state)

    def words(value: object) -> str:
        if isinstance(value, dict):
            return ", ".join(f"{count} {label}" for label, count in value.items())
        if isinstance(value, list):
            return ", ".join(map(words, value)) or "none"
        return ("yes" if value else "no") if isinstance(value, bool) else names.get(str(value), str(value))

    for name, value in entry.items():
        if name in (*FREE_TEXT, "interactive", "rolled", "entry"):
            continue
        if isinstance(value, dict) and path != ("answers",):
            yield from _statements(state, value, (*path, name))
        else:
            label = " ".join(words(part) for part in (*path[1:], name.rpartition("/")[2]))
            yield (*path, name, label.replace("-", " ").replace("_", " ")), words(value)


def _continued(action: Json, step: Json, outcome: Outcome) -> Json:
    answers = action.get("answers", {}) | step.get("answers", {})
    waiting = next((effect.pending for effect in outcome.effects if isinstance(effect, Waiting)), None)
    if waiting and step.get("back"):  # What it took back is in the log still, but no longer in the action.
        answers = waiting.action.get("answers", {})
    rolled = {*action.get("rolled", ())} - step.get("answers", {}).keys() | {*step.get("rolled", ())}
    parts = {
        "answers": answers,
        "rolled": [name for name in answers if name in rolled],
        "modifiers": action.get("modifiers", {}) | step.get("modifiers", {}),
        "override": action.get("override") or step.get("override"),
    }
    rest = {name: value for name, value in action.items() if name not in parts}
    return rest | {name: part for name, part in parts.items() if part}
