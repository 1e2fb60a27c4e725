"""A further report of a battle that has ended, as the entries that would make its log agree."""

from collections.abc import Mapping, Sequence
from typing import Any

from battles.results.entries import killer_corrections, result_entries
from rules_core.documents import Json
from rules_core.engine.corrections import strike_out
from rules_core.engine.log import Log
from rules_core.engine.reported import is_settled
from rules_core.engine.result import result_of


def before_the_end(log: Log[Any]) -> Log[Any]:
    """The log as it would be with its end struck out, so that a result form has its questions again."""
    return log.play(*_reopening(log))


def amending_entries(
    log: Log[Any], *, scores: Mapping[str, int], losses: Mapping[str, str | None], facts: Sequence[Json], conceded: bool
) -> list[Json]:
    """Empty if the report says nothing new. A score, a loss or a fact that it leaves out contradicts nothing."""
    entries = killer_corrections(log, losses)
    log = log.play(*entries)
    logged = [entry.items() for entry in log.standing if entry] if facts else []
    # A total that was logged once may have been replaced since.
    facts = [fact for fact in facts if "total" in fact or not any(fact.items() <= entry for entry in logged)]
    news = [fact for fact in facts if not is_settled(log.state, fact)]
    losses = {unit: killer for unit, killer in losses.items() if not log.state.units[unit].loss}
    if not (news or losses) and scores.items() <= result_of(log.ruleset.battles, log.state).score.items():
        return entries
    scores = log.state.typed_scores | dict(scores)
    anew = result_entries(before_the_end(log), scores=scores, losses=losses, facts=facts, conceded=conceded)
    return [*entries, *_reopening(log), *anew]


def _reopening(log: Log[Any]) -> list[Json]:
    if not log.state.ended:
        return []
    ends = [number for number, entry in enumerate(log.standing, start=1) if entry and entry["type"] == "end"]
    return [strike_out(number) for number in reversed(ends)]
