"""Objectives that count themselves, and what each game means by the words that they use."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import product
from typing import Any, NamedTuple

from rules_core.battle.state import State, Unit
from rules_core.missions.objectives import Measure, Objective
from rules_core.names import name_key


class Item(NamedTuple):
    """One part of a count, which gets its own line in the score."""

    amount: int
    why: str
    entry: int | None = None


def _destroyed(state: State[Any], side: str) -> list[Unit[Any]]:
    return [unit for unit in state.units.values() if unit.side == side and unit.loss]


def _costliest(state: State[Any], side: str) -> list[Unit[Any]]:
    """A Titan if it has one, and the first listed among equals."""
    own = [unit for unit in state.units.values() if unit.side == side]
    return sorted(own, key=lambda unit: (unit.card.crew is None, -unit.card.points))[:1]


@dataclass(frozen=True, kw_only=True)
class Measures:
    """The defaults suit a game that has neither Scale nor leaders."""

    destroyed: Callable[[State[Any], str], list[Unit[Any]]] = _destroyed  # A side's losses that its enemy scores for.
    leaders: Callable[[State[Any], str], list[Unit[Any]]] = _costliest
    scale: Callable[[State[Any], Unit[Any]], int] = lambda state, unit: unit.card.worth
    own: Mapping[Measure, Callable[[State[Any], str], Iterable[Item]]] = field(default_factory=dict)

    def count(self, state: State[Any], objective: Objective, side: str) -> int:
        """How much this side has of what the objective measures, up to its limit."""
        count = self._count(state, objective.per, side)
        return min(count, objective.most or count)

    def itemises(self, objective: Objective) -> bool:
        return objective.per in self.own and not objective.bands and objective.most is None

    def _count(self, state: State[Any], per: Measure, side: str) -> int:
        enemy = state.opponent_of(side)
        match per:
            case "enemy-destroyed":
                return len(_destroyed(state, enemy))
            case "own-destroyed":
                return len(_destroyed(state, side))
            case "own-surviving":
                return len(state.survivors(side))
            case "enemy-points-destroyed":
                whole = sum(unit.card.points for unit in state.units.values() if unit.side == enemy)
                return 100 * sum(unit.card.points for unit in self.destroyed(state, enemy)) // whole if whole > 0 else 0
            case "enemy-scale-destroyed":
                return sum(self.scale(state, unit) for unit in self.destroyed(state, enemy))
            case "enemy-leader-destroyed":
                fallen = {unit.id for unit in self.destroyed(state, enemy)}
                return sum(unit.id in fallen for unit in self.leaders(state, enemy))
        return sum(item.amount for item in self.own[per](state, side))


def self_counting(state: State[Any]) -> Iterator[tuple[Objective, str]]:
    """Each objective that counts itself, with each side that scores it. A secret one waits until it is revealed."""
    taken = {side.id: secrets_taken(state, side.id) if state.revealed else [] for side in state.setup.sides}
    for objective, side in product(state.objectives, taken):
        if not objective.claimed and objective.open_to(side) and (not objective.secret or objective in taken[side]):
            yield objective, side


def discard_mark(side: str) -> str:
    """On the battle: the entry by which a side gave up the secret objectives that it had taken until then."""
    return f"objectives discarded {side}"


def secrets_taken(state: State[Any], side: str, *, hidden_too: bool = False) -> list[Objective]:
    """A side's secret objectives. If it took more than the mission allows, the first stand."""
    held = [secret for secret in state.revealed if secret.side == side] + (state.hidden(side) if hidden_too else [])
    held = [secret for secret in held if secret.entry > int(state.marks.get(discard_mark(side), 0))]
    on_offer = {name_key(each.name): each for each in state.objectives if each.secret and each.open_to(side)}
    keys = dict.fromkeys(name_key(secret.name) for secret in sorted(held, key=lambda secret: secret.entry))
    taken = [on_offer[key] for key in keys if key in on_offer]
    if state.mission is None or state.mission.secrets_each is None:
        return taken
    surplus = [each for each in taken if each in state.mission.objectives][state.mission.secrets_each :]
    return [each for each in taken if each not in surplus]


def may_take(state: State[Any], side: str, objective: Objective) -> bool:
    """Whether a secret objective is already the side's or could become so, as far as this state knows its secrets."""
    mission, taken = state.mission, secrets_taken(state, side, hidden_too=True)
    if objective in taken or mission is None or mission.secrets_each is None or objective not in mission.objectives:
        return objective.open_to(side)
    return objective.open_to(side) and sum(each in mission.objectives for each in taken) < mission.secrets_each
