"""What a result alone says of the objectives: the secret ones that each side took, and its claims in all."""

from collections.abc import Iterable
from typing import Any

from rules_core.battle.claims import claims_left, times_claimed
from rules_core.battle.entries import ALL_ROUNDS, Claim, Keep, read_entry
from rules_core.battle.measures import may_take, secrets_taken
from rules_core.battle.state import UNDATED, State
from rules_core.documents import Json
from rules_core.engine.log import Log
from rules_core.missions.objectives import Objective
from rules_core.refusal import Refusal

FACTS = ("set-mission", "secret", "objective")


def claims_possible(state: State[Any], side: str, objective: Objective) -> range:
    """What a side's claims may come to in the whole battle. Those that were logged in a round stand."""
    so_far, undated = times_claimed(state, side, objective), times_claimed(state, side, objective, UNDATED)
    return range(so_far - undated, so_far + claims_left(state, side, objective) + 1)


def claims_in_all(state: State[Any], side: str, objective: Objective, count: int) -> Json:
    """The entry that brings a side's claims to this count. It sets a total, so a second report never adds to it."""
    total = count - claims_possible(state, side, objective).start
    return {"type": "objective", "side": side, "name": objective.name, "round": ALL_ROUNDS, "total": total}


def is_settled(state: State[Any], fact: Json) -> bool:
    """Whether the log has this already, or has the side's own choice of secret, which stands against any report.

    Refusing such a report would let a player find out the other side's secret by guessing.
    """
    entry = read_entry(fact) if fact.get("type") in ("secret", "objective") else None
    if not isinstance(entry, Keep | Claim) or (objective := state.objective(entry.name or "")) is None:
        return False
    if objective.secret and objective.open_to(entry.side) and not may_take(state, entry.side, objective):
        return True
    if isinstance(entry, Keep):
        return objective in secrets_taken(state, entry.side)
    return entry.round == ALL_ROUNDS and entry.total == times_claimed(state, entry.side, objective, UNDATED)


def entries_for_facts(log: Log[Any], facts: Iterable[Json]) -> list[Json]:
    """A secret is revealed as it is logged, so that it stays in the open if a further report reopens the battle."""
    entries: list[Json] = []
    for fact in facts:
        if not is_settled(log.state, fact):
            said = _laid_open(log.state, fact) if fact["type"] == "secret" else [fact]
            entries += said
            log = log.play(*said) if fact["type"] in FACTS else log
    return entries


def _laid_open(state: State[Any], fact: Json) -> list[Json]:
    objective, side = state.objective(fact.get("name") or ""), fact["side"]
    if objective is None or not objective.secret:
        raise Refusal("unknown_objective", "A result can name only one of this battle’s secret objectives.")
    reveal = {"type": "reveal", "side": side, "secret": objective.name}
    return [reveal] if objective in secrets_taken(state, side, hidden_too=True) else [fact, reveal]
