"""The scorecard: every objective as one reader may see it, with what each side has and the taps that change it."""

from collections.abc import Collection, Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rules_core.battle.claims import claims_left, times_claimed
from rules_core.battle.entries import ANY_PHASE, DURING
from rules_core.battle.measures import may_take, secrets_taken
from rules_core.battle.scoring import ScoreLine, by_round, itemised_points, totals
from rules_core.battle.state import State
from rules_core.forms import Button
from rules_core.missions.card import Mission
from rules_core.missions.objectives import Objective
from rules_core.names import listed, name_key
from rules_core.ruleset import BattleRules

_TAPS_AHEAD = 20  # The counts on offer reach at most this far past the present one.


class Standing(Struct, frozen=True, kw_only=True):
    """One side's part of a row."""

    side: str
    points: int  # So far. For a secret that is still hidden, what it would score now.
    count: int  # Its claims in the card's round, or what the log has counted.
    left: int = 0  # The further claims that would score in that round.
    taps: tuple[Button, ...] = ()  # One for each count from 0, which sets it. Empty if there is nothing to claim.
    progress: str = ""  # To follow the side's name: “has 13%; 25% scores 5”.
    hidden: bool = False  # Only this reader knows that the side has it. A claim reveals it.


class Row(Struct, frozen=True, kw_only=True):
    objective: Objective
    standings: tuple[Standing, ...]


class SecretChoice(Struct, frozen=True, kw_only=True):
    """The secret objectives that one of the reader's sides may still take."""

    side: str
    owed: int  # How many more the mission has it take. 0 where it is free to take none.
    offers: tuple[tuple[Objective, Button], ...]


class Scorecard(Struct, frozen=True, kw_only=True):
    mission: Mission | None
    round: int
    rows: tuple[Row, ...]  # Claims first, then what counts itself, then secrets.
    choices: tuple[SecretChoice, ...]
    others: tuple[ScoreLine, ...]  # The rest of the score: logged points, and whatever the game itself counts.
    hidden: tuple[ScoreLine, ...]  # What the reader's other secrets, such as tertiary objectives, would score now.
    score: dict[str, int]
    by_round: dict[str, dict[str, int]]


def scorecard(
    rules: BattleRules[Any], state: State[Any], reader: Collection[str] = (), round_number: int | None = None
) -> Scorecard:
    """`reader` has the sides whose secrets may be shown. Give an earlier `round_number` to mend that round's claims."""
    state = replace(state, secrets=tuple(secret for secret in state.secrets if secret.side in reader))
    number, lines = round_number or state.round, rules.score(state)
    ranked = sorted(state.objectives, key=lambda each: (each.secret, not each.claimed, each.rank))
    rows = (Row(objective=each, standings=tuple(_standings(rules, state, each, number))) for each in ranked)
    score, on_rows = totals(state, lines), {each.name for each in state.objectives}
    itemised = set(itemised_points(state, rules.measures))
    return Scorecard(
        mission=state.mission,
        round=number,
        rows=tuple(row for row in rows if row.standings),
        choices=tuple(choice for side in state.setup.sides if side.id in reader for choice in _choice(state, side.id)),
        others=tuple(line for line in lines if line.why not in on_rows and line not in itemised),
        hidden=tuple(_hidden_lines(rules, state)),
        score=score,
        by_round=by_round(state, score),
    )


def has_claims(state: State[Any]) -> bool:
    """Whether a side may have something to claim in this round. It goes by no secret, so it gives none away."""
    return any(
        claims_left(state, side.id, objective, state.round) or times_claimed(state, side.id, objective, state.round)
        for objective in state.objectives
        if objective.claimed
        for side in state.setup.sides
    )


def _standings(rules: BattleRules[Any], state: State[Any], objective: Objective, number: int) -> Iterator[Standing]:
    for side in (side.id for side in state.setup.sides if objective.open_to(side.id)):
        if objective.secret and objective not in secrets_taken(state, side, hidden_too=True):
            continue
        standing = (
            _claimed(state, objective, side, number) if objective.claimed else _counted(rules, state, objective, side)
        )
        yield replace(standing, hidden=objective.secret and objective not in secrets_taken(state, side))


def _claimed(state: State[Any], objective: Objective, side: str, number: int) -> Standing:
    count, left = times_claimed(state, side, objective, number), claims_left(state, side, objective, number)
    offered = min(left, _TAPS_AHEAD)
    entry = {"type": "objective", "side": side, "name": objective.name, "round": number, DURING: ANY_PHASE}
    taps = tuple(Button(str(total), entry | {"total": total}) for total in range(count + offered + 1))
    so_far = times_claimed(state, side, objective)
    if number < (objective.from_round or 1):
        progress = f"can score it from round {objective.from_round}"
    elif objective.most and so_far >= objective.most:
        progress = "has scored it in full"
    else:
        progress = _towards_a_band(objective, so_far) if objective.bands else ""
    return Standing(
        side=side,
        points=sum(award.amount for award in state.awards if (award.side, award.objective) == (side, objective.name)),
        count=count,
        left=left,
        taps=taps if (count or left) and not state.ended else (),
        progress=progress,
    )


def _counted(rules: BattleRules[Any], state: State[Any], objective: Objective, side: str) -> Standing:
    count = rules.measures.count(state, objective, side)
    progress = _towards_a_band(objective, count)
    if objective.per == "enemy-leader-destroyed":
        leaders = rules.measures.leaders(state, state.opponent_of(side))
        standing = listed((unit.name for unit in leaders if not unit.loss), "and")
        if not leaders:
            progress = "faces no leader"
        elif standing and count != objective.most:
            progress = f"has yet to destroy {standing}"
        else:
            progress = f"has destroyed {listed((unit.name for unit in leaders if unit.loss), 'and')}"
    return Standing(side=side, points=objective.worth(count), count=count, progress=progress)


def _towards_a_band(objective: Objective, count: int) -> str:
    band = objective.next_band(count)
    return f"has {objective.amount(count)}" + (f"; {objective.amount(band[0])} scores {band[1]}" if band else "")


def _choice(state: State[Any], side: str) -> Iterator[SecretChoice]:
    taken, mission = secrets_taken(state, side, hidden_too=True), state.mission
    free = (each for each in state.objectives if each.secret and each not in taken and may_take(state, side, each))
    offers = tuple((each, Button(each.name, {"type": "secret", "side": side, "name": each.name})) for each in free)
    if offers and not state.ended:
        own = mission.secrets_for(side) if mission else ()
        owed = min(mission.secrets_each or 0, len(own)) - sum(each in own for each in taken) if mission else 0
        yield SecretChoice(side=side, owed=max(0, owed), offers=offers)


def _hidden_lines(rules: BattleRules[Any], state: State[Any]) -> Iterator[ScoreLine]:
    held = [secret for side in state.setup.sides for secret in state.hidden(side.id)]
    names = {(secret.side, name_key(secret.name)) for secret in held if not state.objective(secret.name)}
    lines = rules.score(replace(state, revealed=(*state.revealed, *held))) if names else ()
    yield from (line for line in lines if (line.side, name_key(line.why)) in names)
