"""A battle reported by its result alone, as the entries that a fuller log would have ended with."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from rules_core.battle.effects import apply
from rules_core.battle.entries import read_entry
from rules_core.battle.missing_facts import SCORE
from rules_core.battle.state import State
from rules_core.documents import Json
from rules_core.engine.corrections import strike_out
from rules_core.engine.decide import decide
from rules_core.engine.log import Log
from rules_core.engine.reported import FACTS, entries_for_facts
from rules_core.forms import EntryForm
from rules_core.names import listed
from rules_core.refusal import Refusal


def closing_forms(log: Log[Any]) -> Sequence[EntryForm]:
    """What this game's result asks beside scores, objectives and losses."""
    return log.ruleset.closing(log.state) if log.ruleset.closing and not log.state.ended else ()


def result_entries(
    log: Log[Any],
    *,
    scores: Mapping[str, int],
    losses: Mapping[str, str | None],
    facts: Sequence[Json] = (),
    conceded: bool = False,
) -> list[Json]:
    """`losses` maps each destroyed unit to its killer, and `facts` are closing forms, filled in, or about the mission.

    A side left out of `scores` gets what the rules count, and the result is refused if that needs a missing fact,
    unless it was `conceded`. A fact that only a secret needs cannot be named without giving the secret away, so the
    end is logged and waits for it: call `check_ended` afterwards.
    """
    if log.state.ended:
        raise Refusal("ended", "This battle already has a result. Open it, and correct its log if that is wrong.")
    _check_facts(log, facts)
    entries: list[Json] = []
    if log.state.pending:  # Nobody will roll those dice now.
        entries.append({"type": "correct", "entry": log.state.pending.entry, "with": None})
    entries += killer_corrections(log, losses)
    entries += entries_for_facts(log.play(*entries), facts)  # First, as a formation breaks before it is wiped out.
    entries += [
        {"type": "destroyed", "unit": unit} | ({"by": killer} if killer else {})
        for unit, killer in losses.items()
        if not log.state.units[unit].loss
    ]
    end: Json = {"type": "end"} | ({"scores": dict(scores)} if scores else {})
    end |= {} if conceded else {"interactive": True}
    public = replace(log.play(*entries).state, secrets=())
    check_ended(apply(public, decide(log.ruleset.battles, public, read_entry(end)).effects))
    return [*entries, end]


def check_ended(state: State[Any]) -> None:
    """Refuses a result whose end waits for a fact, and asks for it."""
    if state.pending:
        question = state.pending.question
        side = state.side(question.side).name
        countable = question.kind == "number" and question.name != f"{question.side}/{SCORE}"
        cure = "Give that count with the result, or type" if countable else "Type"
        raise Refusal("fact_needed", f"The score of {side} cannot be counted yet. {question.text} {cure} its score.")


def _check_facts(log: Log[Any], facts: Sequence[Json]) -> None:
    asked = list(dict.fromkeys((*(form.entry["type"] for form in closing_forms(log)), *FACTS)))
    if any(fact.get("type") not in asked for fact in facts):
        cure = f"Give entries of the type {listed(asked)}."
        raise Refusal("unknown_fact", f"A result in {log.ruleset.name} has no such fact. {cure}")


def stated_loss(log: Log[Any], unit: str) -> tuple[int, Json] | None:
    """The entry in which a player said that the unit was lost, after its number.

    None if it stands, or fell to a logged action: no report can change what the dice gave.
    """
    loss = log.state.units[unit].loss
    entry = loss and log.entry(loss.entry)
    if loss and entry and entry["type"] in ("destroyed", "adjust") and entry.get("unit") == unit:
        return loss.entry, entry
    return None


def other_killers(log: Log[Any], losses: Mapping[str, str | None]) -> dict[str, str]:
    """The killers that the report names for logged losses, where the log has another or none."""
    units = log.state.units
    return {unit: by for unit, by in losses.items() if by and (loss := units[unit].loss) and loss.by != by}


def killer_corrections(log: Log[Any], losses: Mapping[str, str | None]) -> list[Json]:
    return [
        {"type": "correct", "entry": stated[0], "with": stated[1] | {"by": killer}}
        for unit, killer in other_killers(log, losses).items()
        if (stated := stated_loss(log, unit))
    ]


def losses_struck_out(log: Log[Any], not_lost: Iterable[str]) -> list[Json]:
    """The corrections after which these units stand again."""
    strikes: list[Json] = []
    for unit in not_lost:
        while loss := log.state.units[unit].loss:  # It may have been logged twice.
            if not stated_loss(log, unit):
                name = log.state.units[unit].name
                raise Refusal("lost_in_play", f"{name} fell in entry {loss.entry}. Correct that in the battle’s log.")
            strikes.append(strike_out(loss.entry))
            log = log.play(strikes[-1])
    return strikes
