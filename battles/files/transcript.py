"""A battle as plain text, for the command line. It imports no model, so it needs no database."""

from collections.abc import Iterator
from typing import Any

from battles.careers.debriefs import debriefs
from rules_core.engine.log import Log
from rules_core.engine.result import result_of
from rules_core.names import counted
from sitekit.printable import printable


def transcript(log: Log[Any]) -> str:
    return "\n".join(map(printable, (*_entries(log), *_units(log), "", *_result(log))))


def _entries(log: Log[Any]) -> Iterator[str]:
    for number, outcome in enumerate(log.outcomes, start=1):
        yield f"{number:>3}  {outcome.summary}"
        yield from (f"       {line}" for line in outcome.lines)
        yield from (f"       Warning: {warning}" for warning in outcome.warnings)
        if outcome.unfit:
            yield f"       Flagged: {outcome.unfit}"


def _units(log: Log[Any]) -> Iterator[str]:
    for unit in log.state.pieces.values():
        yield ""
        yield f"{unit.name} ({unit.card.kind}, {log.state.side(unit.side).name})" + (": destroyed" if unit.loss else "")
        if not unit.loss:
            terminal = log.ruleset.battles.terminal(log.state, unit)
            yield from (f"  {gauge.label}: {gauge.reading}" for gauge in terminal.gauges)
            yield from (f"  {switch.label}: {switch.reading}" for switch in terminal.switches)


def _result(log: Log[Any]) -> Iterator[str]:
    state, result = log.state, result_of(log.ruleset.battles, log.state)
    for side in state.setup.sides:
        yield f"{side.name}: {counted(result.score[side.id], 'victory point')}"
        yield from (f"  {line.points:+}  {line.why}" for line in result.lines if line.side == side.id)
    if state.pending:
        question = state.pending.question
        yield f"Entry {state.pending.entry} waits for “{question.name}”: {question.text}"
    if not state.ended:
        yield f"{log.ruleset.battles.phases.round_word.capitalize()} {state.round}. The battle has not ended."
        return
    yield f"{state.side(result.winner).name} wins." if result.winner else "The battle is drawn."
    for crew in debriefs(state, result):
        if earned := crew.unit.service.earned:
            now = f"now {crew.after.crew.experience}, {crew.after.level}" if crew.after.alive else "but are lost"
            yield f"The crew of {crew.unit.name} earn {earned} experience: {now}."
