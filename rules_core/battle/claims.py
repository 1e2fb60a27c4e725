"""Claiming an objective that the log cannot count by itself. Every game shares this entry."""

from typing import Any

from rules_core.battle.effects import Scored, ScoredIn
from rules_core.battle.entries import ALL_ROUNDS, Claim
from rules_core.battle.scene import Scene
from rules_core.battle.secrecy import check_may_take, declare
from rules_core.battle.state import UNDATED, State
from rules_core.forces import F
from rules_core.missions.objectives import MOST_CLAIMS, Objective
from rules_core.names import counted, listed, name_key
from rules_core.refusal import Refusal

_SOURCE = "This battle’s objectives"


def claim(scene: Scene[F], entry: Claim) -> None:
    state, side = scene.state, scene.side(entry.side)
    objective = _claimable(state, entry.name)
    unit = None if entry.unit is None else scene.unit(entry.unit)
    if unit and unit.side != side.id:
        raise Refusal("wrong_side", f"{unit.name} does not fight for {side.name}. Credit one of its units, or none.")
    number = _round_of(state, entry)
    so_far, that_round = times_claimed(state, side.id, objective), times_claimed(state, side.id, objective, number)
    more = entry.count if entry.total is None else entry.total - that_round
    when = "" if number in (state.round, UNDATED) else f" in round {number}"
    if not more:
        scene.summary = f"{side.name} has {counted(that_round, 'claim')} of {objective.name}{when}, as before."
        return
    if more > 0 and (bar := _barred(state, side.id, objective, number, more)):
        scene.summary = f"{side.name} claims {objective.name}{when}, and scores nothing."
        scene.warn(bar)
        return
    if more > 0 and objective.most and so_far + more > objective.most:
        limit = f"{objective.name} can be scored {counted(objective.most, 'time')}"
        scene.forbid("objective_spent", f"{limit}, and this would make {so_far + more}.", source=_SOURCE)
    if objective.secret:
        check_may_take(state, side.id, objective)
        declare(scene, side.id, objective.name)
    scene.mark(None, _claim_mark(side.id, objective), str(so_far + more))
    scene.mark(None, _claim_mark(side.id, objective, number), str(that_round + more))
    amount = objective.worth(so_far + more) - objective.worth(so_far)
    scored = (side.id, amount, entry.unit, objective.name)
    scene.do(Scored(*scored) if number == state.round else ScoredIn(*scored, number))
    verb = "claims" if more > 0 else f"takes back {counted(-more, 'claim')} of"
    scene.summary = f"{side.name} {verb} {objective.name}{when}: {amount:+} VP."


def times_claimed(state: State[F], side: str, objective: Objective, round_number: int | None = None) -> int:
    """The claims that scored, in one round or in the whole battle."""
    return int(state.marks.get(_claim_mark(side, objective, round_number), 0))


def claims_left(state: State[F], side: str, objective: Objective, round_number: int = UNDATED) -> int:
    """How many more would score in that round, or in the whole battle."""
    if not objective.open_to(side):
        return 0
    allowed = (objective.most or MOST_CLAIMS) - times_claimed(state, side, objective)
    return max(0, min(allowed, _room(state, side, objective, round_number), MOST_CLAIMS))


def _room(state: State[Any], side: str, objective: Objective, number: int) -> int:
    """The claims for which its rounds leave room. Those given for the whole battle take up room in every round."""
    first, cap = objective.from_round or 1, objective.most_a_round
    if number != UNDATED and number < first:
        return 0
    if cap is None:
        return MOST_CLAIMS
    room = MOST_CLAIMS if number == UNDATED else cap - times_claimed(state, side, objective, number)
    if state.last_round is None:
        return room
    rounds = max(state.last_round, state.round) - first + 1
    return min(room, cap * rounds - times_claimed(state, side, objective))


def _barred(state: State[Any], side: str, objective: Objective, number: int, more: int) -> str | None:
    """Why this claim scores nothing. One that goes past the cap is void as a whole, and uses none of it."""
    if objective.side and not objective.open_to(side):
        return f"Only {state.side(objective.side).name} scores {objective.name}, so this claim scores nothing."
    if objective.from_round and number != UNDATED and number < objective.from_round:
        first = f"{objective.name} can be claimed from round {objective.from_round}"
        return f"{first}, so this claim in round {number} scores nothing."
    if objective.most_a_round and more > (room := max(0, _room(state, side, objective, number))):
        cap = f"{objective.name} can be scored {counted(objective.most_a_round, 'time')} a round"
        return f"{cap}, so this claim of {more} scores nothing." + (f" Claim up to {room} instead." if room else "")
    return None


def _claimable(state: State[Any], name: str) -> Objective:
    objective = state.objective(name)
    if objective is None:
        claimable = listed(each.name for each in state.objectives if each.claimed)
        cure = f"Use {claimable}" if claimable else "Log “points” instead"
        raise Refusal("unknown_objective", f"This battle has no objective “{name}”. {cure}.")
    if not objective.claimed:
        raise Refusal("counted_objective", f"{objective.name} counts itself: {objective.terms}. Log the losses.")
    return objective


def _round_of(state: State[Any], entry: Claim) -> int:
    if entry.total is not None and entry.count != 1:
        raise Refusal("malformed", "A claim adds a “count”, or sets a round’s “total”. Give one of them.")
    if entry.round == ALL_ROUNDS:
        return UNDATED
    number = int(entry.round or state.round)
    if state.last_round and number > max(state.last_round, state.round):
        raise Refusal("no_such_round", f"The mission ends after round {state.last_round}. Claim in a round up to that.")
    return number


def _claim_mark(side: str, objective: Objective, round_number: int | None = None) -> str:
    return f"claimed {side} {name_key(objective.name)}" + ("" if round_number is None else f" in {round_number}")
