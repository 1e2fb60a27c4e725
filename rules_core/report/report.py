"""A battle's report. It is worked out from the log whenever it is asked for, so a correction shows at once."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rules_core.battle.lens import Lens, blind
from rules_core.battle.pile import Pile
from rules_core.battle.scoring import ScoreLine, by_round, totals
from rules_core.battle.state import Award
from rules_core.engine.log import Log
from rules_core.engine.result import result_of
from rules_core.forces import F
from rules_core.report.damage import Dealt, damage_by_side
from rules_core.report.luck import Luck, luck_of, throws_in
from rules_core.report.scores import ObjectiveScore, objective_scores, running_totals
from rules_core.report.steps import Step, steps_of


class RoundScore(Struct, frozen=True):
    round: int  # 0 is the start of the battle.
    entry: int  # The last of that round.
    score: dict[str, int]  # Had the battle ended there.


class Kill(Struct, frozen=True, kw_only=True):
    entry: int
    round: int
    unit: str
    side: str  # Of the unit that was lost.
    by: str | None
    weapon: str | None
    fate: str | None


class StratagemPlayed(Struct, frozen=True, kw_only=True):
    entry: int
    round: int
    side: str
    name: str
    targets: tuple[str, ...]  # Their names.
    used_by: str | None = None  # The name of the unit whose ability it is.


class MissionPlayed(Struct, frozen=True):
    name: str
    summary: str
    credit: str


class ScoreMark(NamedTuple):
    """A point on the plot of the score."""

    label: str
    entry: int | None  # Where it can be stepped to.
    score: dict[str, int]


class SideReport(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    score: int
    scored: tuple[ScoreLine, ...]
    damage: tuple[Dealt, ...]
    luck: Luck


class BattleReport(Struct, frozen=True, kw_only=True):
    upto: int
    ended: bool
    winner: str | None
    sides: tuple[SideReport, ...]
    rounds: tuple[RoundScore, ...]
    round_word: str  # What this game calls a round.
    kills: tuple[Kill, ...]
    detailed: bool  # False in a game that cannot tell damage by weapon, or luck.
    uncounted: tuple[int, ...]  # Entries whose dice no longer explain what they did, and so are left out of luck.
    mission: MissionPlayed | None
    score_by_round: dict[str, dict[str, int]]
    objectives: tuple[ObjectiveScore, ...]
    stratagems: tuple[StratagemPlayed, ...]

    @property
    def scored_in_rounds(self) -> bool:
        return len(self.score_by_round) > 1

    def marks(self) -> list[ScoreMark]:
        """The running score from the start. With no points logged in any round, it is the score as each one closed."""
        if not self.scored_in_rounds:
            return [ScoreMark(str(close.round or "Start"), close.entry, close.score) for close in self.rounds]
        entries = {close.round: close.entry for close in self.rounds}
        return [
            ScoreMark("End" if self.ended else "Now", self.upto, score)
            if number is None
            else ScoreMark(str(number or "Start"), entries.get(number), score)
            for number, score in running_totals(self.score_by_round, set(entries))
        ]


def report_of(log: Log[F]) -> BattleReport:
    rules, lens, steps = log.ruleset.battles, log.ruleset.lens or blind(), list(steps_of(log))
    result, damage = result_of(rules, log.state), damage_by_side(lens, log.state, steps)
    thrown = {step.after.entries: throws_in(rules, lens, step) for step in steps}
    throws = [throw for some in thrown.values() for throw in some or ()]
    throws.sort(key=lambda throw: list(lens.trials.values()).index(throw.heading))  # The same order for both sides.
    mission = log.state.mission
    return BattleReport(
        mission=MissionPlayed(mission.name, mission.summary, mission.credit) if mission else None,
        score_by_round=by_round(log.state, result.score),
        objectives=tuple(objective_scores(rules, log.state)),
        stratagems=tuple(_stratagems(lens, steps)),
        upto=result.upto,
        ended=result.ended,
        winner=result.winner,
        sides=tuple(
            SideReport(
                id=side.id,
                name=side.name,
                score=result.score[side.id],
                scored=tuple(line for line in result.lines if line.side == side.id),
                damage=tuple(damage[side.id]),
                luck=luck_of([throw for throw in throws if throw.side == side.id]),
            )
            for side in log.state.setup.sides
        ),
        rounds=_rounds(log, steps),
        round_word=rules.phases.round_word,
        kills=tuple(sorted(_kills(log, lens, steps), key=lambda kill: kill.entry)),
        detailed=log.ruleset.lens is not None,
        uncounted=tuple(number for number, some in thrown.items() if some is None),
    )


def _rounds(log: Log[F], steps: Sequence[Step[F]]) -> tuple[RoundScore, ...]:
    closing, reached = {0: steps[0].after}, 1
    for step in steps:
        reached = max(reached, step.after.round)  # A log may step back a round; the last point is still the result.
        closing[reached] = step.after
    rounds, awards, summed = [], iter(log.state.awards), 0
    sums: Counter[tuple[str, str | None, str]] = Counter()
    for number, state in closing.items():
        # Like awards are scored as one, or every round would go through all that came before it.
        for award in islice(awards, len(state.awards) - summed):
            sums[award.side, award.unit, award.objective] += award.amount
        summed = len(state.awards)
        merged: Pile[Award] = Pile()
        for (side, unit, objective), amount in sums.items():
            merged = merged.plus(Award(state.entries, side, amount, unit, objective))
        lines = log.ruleset.battles.score(replace(state, awards=merged))
        rounds.append(RoundScore(number, state.entries, totals(state, lines)))
    return tuple(rounds)


def _stratagems(lens: Lens[F], steps: Sequence[Step[F]]) -> Iterator[StratagemPlayed]:
    for step in steps:
        if step.action and (card := lens.enacted(step.before, step.action)):
            state = step.after
            targets = tuple(state.units[unit].name for unit in card.targets if unit in state.units)
            yield StratagemPlayed(
                entry=state.entries,
                round=state.round,
                side=card.side,
                name=card.name,
                targets=targets,
                used_by=state.units[card.unit].name if card.unit else None,
            )


def _kills(log: Log[F], lens: Lens[F], steps: Sequence[Step[F]]) -> Iterator[Kill]:
    units = log.state.units
    for unit in units.values():
        if loss := unit.loss:
            step, fate = steps[loss.entry - 1], log.ruleset.battles.fates.get(loss.fate or "")
            source = lens.source(step.before, step.action) if step.action else None
            yield Kill(
                entry=loss.entry,
                round=step.after.round,
                unit=unit.name,
                side=unit.side,
                by=units[loss.by].name if loss.by else None,
                weapon=source.weapon if source and loss.by and source.unit == loss.by else None,
                fate=fate.label if fate else None,
            )
