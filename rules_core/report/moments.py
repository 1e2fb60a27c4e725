"""One moment of a battle: an entry, and every terminal as the players saw it just afterwards."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from rules_core.battle.effects import PhaseBegun
from rules_core.battle.scoring import totals
from rules_core.battle.state import Unit
from rules_core.engine.actions import summary_of
from rules_core.engine.log import Log
from rules_core.forces import F
from rules_core.forms import Pip, Terminal
from rules_core.refusal import Refusal


class Reading(Struct, frozen=True, kw_only=True):
    """A gauge, with its marker in hole `at`, or a part such as a weapon, which has no holes."""

    label: str
    reading: str
    pips: tuple[Pip, ...] = ()
    at: int = 0
    was: str | None = None  # If this entry changed it.


class UnitMoment(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    kind: str
    side: str
    destroyed: bool
    changed: bool
    readings: tuple[Reading, ...]
    in_force: tuple[str, ...]


class Moment(Struct, frozen=True, kw_only=True):
    number: int
    last: int
    round: int
    phase: str | None
    summary: str
    lines: tuple[str, ...]
    corrected: bool  # By a later entry, so this moment still shows it as logged.
    score: dict[str, int]
    units: tuple[UnitMoment, ...]
    round_starts: dict[int, int]  # The entry that opens each round of the whole battle.


def moment_of(log: Log[F], number: int) -> Moment:
    last = len(log.records)
    if not 1 <= number <= last:
        raise Refusal("bad_number", f"This battle has no moment {number}. Give 1 to {last}.")
    now = log.upto(number)
    before, state, outcome = now.upto(max(1, number - 1)), now.state, now.outcomes[-1]
    return Moment(
        number=number,
        last=last,
        round=state.round,
        phase=state.phase,
        summary=summary_of(now, number),
        lines=outcome.lines,
        corrected=log.entry(number) != log.records[number - 1].entry,
        score=totals(state, log.ruleset.battles.score(state)),
        units=tuple(_unit_moment(before, now, unit) for unit in state.units.values()),
        round_starts=_round_starts(log),
    )


def _unit_moment(before: Log[F], now: Log[F], unit: Unit[F]) -> UnitMoment:
    rules, earlier = now.ruleset.battles, before.state.units[unit.id]
    terminal = rules.terminal(now.state, unit)
    were = list(_readings(rules.terminal(before.state, earlier)))
    readings = list(_readings(terminal))
    # By place, since two weapons may share a label.
    for place, (old, new) in enumerate(zip(were, readings, strict=False)):
        if old.label == new.label and old.reading != new.reading:
            readings[place] = replace(new, was=old.reading)
    return UnitMoment(
        id=unit.id,
        name=unit.name,
        kind=unit.card.kind,
        side=unit.side,
        destroyed=unit.loss is not None,
        changed=(unit.tracks, unit.loss) != (earlier.tracks, earlier.loss),
        readings=tuple(readings),
        in_force=terminal.in_force,
    )


def _readings(terminal: Terminal) -> Iterator[Reading]:
    for gauge in terminal.gauges:
        label = gauge.label if gauge.group.lower() in gauge.label.lower() else f"{gauge.group} {gauge.label.lower()}"
        yield Reading(label=label, reading=gauge.reading, pips=gauge.pips, at=gauge.at)
    for switch in terminal.switches:
        yield Reading(label=switch.label, reading=switch.reading)


def _round_starts(log: Log[F]) -> dict[int, int]:
    starts = {1: 1}
    for number, outcome in enumerate(log.outcomes, start=1):
        for effect in outcome.effects:
            if isinstance(effect, PhaseBegun):
                starts.setdefault(effect.round, number)
    return starts
