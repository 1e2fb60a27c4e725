"""Victory points and experience, line by line, and the ways of earning them that games share."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from rules_core.battle.measures import Measures, self_counting
from rules_core.battle.state import UNDATED, State
from rules_core.forces import F
from rules_core.names import counted

USUAL_MEASURES = Measures()
AT_THE_END = "end"


class ScoreLine(Struct, frozen=True):
    side: str
    points: int
    why: str
    entry: int | None = None


class Earning(Struct, frozen=True):
    unit: str
    experience: int
    why: str
    entry: int
    victim: str | None = None


def totals(state: State[F], lines: Iterable[ScoreLine]) -> dict[str, int]:
    """What the lines come to, except for a side whose score was typed."""
    score = {side.id: 0 for side in state.setup.sides}
    for line in lines:
        score[line.side] += line.points
    return score | state.typed_scores


def by_round(state: State[F], score: dict[str, int]) -> dict[str, dict[str, int]]:
    """What was logged in each round that has any, and under `end` the rest of the `score`."""
    rounds: dict[int, dict[str, int]] = {}
    rest = dict(score)
    for award in state.awards:
        if award.round != UNDATED:
            rounds.setdefault(award.round, dict.fromkeys(score, 0))[award.side] += award.amount
            rest[award.side] -= award.amount
    return {str(number): rounds[number] for number in sorted(rounds)} | {AT_THE_END: rest}


def lines_in_force(state: State[F], lines: Iterable[ScoreLine]) -> tuple[ScoreLine, ...]:
    """The lines that add up to `totals`."""
    typed = (ScoreLine(side, score, "The score as reported") for side, score in state.typed_scores.items())
    return (*(line for line in lines if line.side not in state.typed_scores), *typed)


def leader(score: dict[str, int]) -> str | None:
    """The one side with the most points, if there is one."""
    best = [side for side, points in score.items() if points == max(score.values())]
    return best[0] if len(best) == 1 else None


def awarded_points(state: State[F], measures: Measures = USUAL_MEASURES) -> tuple[ScoreLine, ...]:
    """What `points` entries and the objectives gave, apart from `itemised_points`."""
    logged = (ScoreLine(each.side, each.amount, each.objective or "Points logged", each.entry) for each in state.awards)
    return (*logged, *_counted_objectives(state, measures))


def itemised_points(state: State[F], measures: Measures) -> Iterator[ScoreLine]:
    """For the objectives that a game counts in its own way, with a line for each thing counted."""
    scoring = list(self_counting(state))
    for objective in filter(measures.itemises, state.objectives):
        for side in reversed(state.setup.sides):  # So that the enemies named come in the order of the battle's units.
            for item in measures.own[objective.per](state, side.id) if (objective, side.id) in scoring else ():
                yield ScoreLine(side.id, objective.worth(item.amount), item.why, item.entry)


def objectives_scored(state: State[F], measures: Measures = USUAL_MEASURES) -> tuple[ScoreLine, ...]:
    """One line for each objective that a side gained by, and one for all its logged points."""
    return tuple(line for line in summed(awarded_points(state, measures)) if line.points > 0)


def summed(lines: Iterable[ScoreLine]) -> tuple[ScoreLine, ...]:
    """One line for each side and cause."""
    sums: Counter[tuple[str, str]] = Counter()
    for line in lines:
        sums[line.side, line.why] += line.points
    return tuple(ScoreLine(side, points, why) for (side, why), points in sums.items())


def _counted_objectives(state: State[F], measures: Measures) -> Iterator[ScoreLine]:
    for objective, side in self_counting(state):
        if not measures.itemises(objective):
            count = measures.count(state, objective, side)
            if (points := objective.worth(count)) or (count and not objective.bands):
                yield ScoreLine(side, points, objective.name)


def kills_and_credits(state: State[F]) -> tuple[Earning, ...]:
    """A crew earns the worth and honours of each enemy that it destroys, and any points credited to it."""
    earnings = [
        Earning(award.unit, award.amount, "Points credited", award.entry) for award in state.awards if award.unit
    ]
    for victim in state.units.values():
        if victim.loss and victim.loss.by and state.units[victim.loss.by].side != victim.side:
            honours = len(victim.card.crew.honours) if victim.card.crew else 0
            why = f"Destroyed {victim.name}" + (f", with {counted(honours, 'honour')}" if honours else "")
            earnings.append(Earning(victim.loss.by, victim.card.worth + honours, why, victim.loss.entry, victim.id))
    barred = {unit.id for unit in state.units.values() if unit.card.crew and unit.card.crew.bought}
    return tuple(
        sorted((earning for earning in earnings if earning.unit not in barred), key=lambda earning: earning.entry)
    )


def house_earnings(state: State[F], objectives: Sequence[ScoreLine]) -> Iterator[Earning]:
    """What a club's own rules give each crew for a battle that has ended."""
    rules = state.setup.crews
    for unit in state.units.values():
        if unit.card.crew is None or unit.card.crew.bought:
            continue
        gains = [(rules.for_marching, "Marched"), (0 if unit.loss else rules.for_surviving, "Survived")]
        gains += [
            (rules.for_objectives, f"Its side scored: {line.why}") for line in objectives if line.side == unit.side
        ]
        for experience, why in gains:
            if experience:
                yield Earning(unit.id, experience, f"{why} (house rule)", state.last_entry)
