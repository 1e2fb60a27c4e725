"""What a correction would change, in the terms that the battle page uses."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from battles.corrections.form import value_in
from battles.corrections.rolls import Rolled
from battles.table.terminals import shown_terminals
from rules_core.battle.claims import times_claimed
from rules_core.battle.measures import secrets_taken
from rules_core.battle.state import State
from rules_core.engine.actions import whole_action
from rules_core.engine.log import Log
from rules_core.engine.result import result_of
from rules_core.forms import Field
from rules_core.names import counted, listed


class Change(NamedTuple):
    what: str
    was: object
    now: object


def changes(before: Log[Any], after: Log[Any], names: Mapping[str, str] | None = None) -> list[Change]:
    """`names` are the sides', for a page that does not call them by their forces."""
    old, new = dict(_readings(before, names or {})), dict(_readings(after, names or {}))
    return [Change(key[1], old.get(key, "—"), now) for key, now in new.items() if old.get(key) != now]


def corrected(fields: Sequence[Field], was: Rolled, now: Rolled) -> list[Change]:
    """What the player changed in the form, in its own words."""
    old, new = dict(_statements(fields, was)), dict(_statements(fields, now))
    return [Change(key[1], old.get(key, "—"), new.get(key, "—")) for key in new | old if old.get(key) != new.get(key)]


def unfitted(before: Log[Any], after: Log[Any]) -> list[str]:
    """A line for each later action that the correction would leave flagged."""
    newly = [number for number in after.flagged if number not in before.flagged]
    actions = {action.number: action for action in (whole_action(after, number) for number in newly)}
    return [action.outcome.summary for action in actions.values()]


def _statements(fields: Sequence[Field], rolled: Rolled) -> Iterator[tuple[tuple[str, str], str]]:
    for field in fields:
        if (value := value_in(rolled.entry, field, fields)) not in (None, False, "", ()) or type(value) is int:
            names = {option.value: option.label for option in field.options} | {"True": "Yes"}
            parts = value if isinstance(value, tuple) else (value,)
            yield (field.name, field.label), ", ".join(names.get(str(part), str(part)) for part in parts)
    for question in (roll.question for roll in rolled.rolls):
        if (answer := rolled.entry.get("answers", {}).get(question.name)) is not None:
            yield (
                (question.name, question.name.rpartition("/")[2].replace("-", " ").capitalize()),
                question.in_words(answer),
            )


def _objectives(state: State[Any], side: str, name: str) -> Iterator[tuple[tuple[str, str], object]]:
    """Only what is in the open."""
    if any(each.secret for each in state.objectives):
        taken = [each.name for each in secrets_taken(state, side)]
        yield (side, f"{name}: secret objective"), listed(taken, "and") if taken else "none shown"
    for objective in (each for each in state.objectives if each.claimed and each.open_to(side)):
        points = sum(each.amount for each in state.awards if (each.side, each.objective) == (side, objective.name))
        claims = counted(times_claimed(state, side, objective), "claim")
        yield (side, f"{name}: {objective.name}"), f"{claims}, {points} VP"


def _readings(log: Log[Any], names: Mapping[str, str]) -> Iterator[tuple[tuple[str, str], object]]:
    """Each reading under its owner's id and its label, since two units may share a name."""
    state, result = log.state, result_of(log.ruleset.battles, log.state)
    names = {side.id: names.get(side.id, side.name) for side in state.setup.sides}
    outcome = f"{names[result.winner]} wins" if result.winner else "Drawn"
    yield ("", "Result"), outcome if state.ended else "Under way"
    round_word = log.ruleset.battles.phases.round_word
    yield ("", round_word.capitalize()), f"{state.round}, {state.phase}" if state.phase else state.round
    yield ("", "Waiting for"), state.pending.question.text if state.pending else "Nothing"
    for side, name in names.items():
        yield (side, f"{name}: victory points"), result.score[side]
        yield from _objectives(state, side, name)
    earned = {unit.id: unit.service.earned for unit in result.units}
    for shown in shown_terminals(log):
        unit = shown.unit
        loss = "Destroyed" + (f" by {shown.killer}" if shown.killer else "")
        loss += f" ({shown.fate.lower()})" if shown.fate else ""
        yield (shown.id, unit.name), loss if shown.unit.loss else "Standing"
        if unit.id in earned:
            yield (shown.id, f"{unit.name}: experience earned"), earned[unit.id]
        for row in shown.gauges:
            yield (row.id, f"{unit.name}: {row.name}"), row.gauge.reading
        for part in shown.switches:
            yield (part.id, f"{unit.name}: {part.switch.label}"), part.switch.reading
