"""Bare cards in place of the units of a player who has no list. They can kill and be killed, and have no career."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from rules_core.campaign.fixtures.list_events import StandInLoss
from rules_core.documents import Json
from rules_core.engine.log import Log
from rules_core.forces import Machine
from rules_core.names import listed
from rules_core.refusal import Refusal
from rules_core.ruleset import ForceRules, Ruleset

MOST_STAND_INS = 40


def stand_in_force(rules: ForceRules[Any], member: int, kinds: Sequence[str]) -> Json:
    """One unit for each of `kinds`, with ids such as `enemy3-1`."""
    offered = [kind.value for kind in rules.stand_in_kinds()]
    if unknown := [kind for kind in kinds if kind not in offered]:
        cause = f"That player has no list, and “{unknown[0]}” is not a class. Choose {listed(offered)}."
        raise Refusal("unknown_class", cause)
    if len(kinds) > MOST_STAND_INS:
        raise Refusal("too_many", f"Up to {MOST_STAND_INS} units can stand in for a list. Enter the list instead.")
    seen, units = Counter[str](), []
    for place, kind in enumerate(kinds, start=1):
        seen[kind] += 1
        name = f"Enemy {kind} {seen[kind]}" if kinds.count(kind) > 1 else f"Enemy {kind}"
        units.append(Machine(f"enemy{member}-{place}", name, kind))
    return rules.stand_ins("Unlisted force", units)


def replayed(
    game: Ruleset[Any], crews: Json | None, forces: dict[str, Json], losses: dict[str, str | None]
) -> Log[Any]:
    """A battle that is never stored, so that the game's rules say what these losses earn. `forces` is by side."""
    sides = [{"id": side, "force": force} for side, force in forces.items()]
    log = Log.start(game, {"type": "start", "ruleset": game.id, "sides": sides} | ({"crews": crews} if crews else {}))
    return log.play(*({"type": "destroyed", "unit": unit} | ({"by": by} if by else {}) for unit, by in losses.items()))


def priced(game: Ruleset[Any], log: Log[Any], side: str, loss: StandInLoss) -> StandInLoss:
    """The loss, on this side of the battle, with the experience that it gives its killer."""
    enemy, start = log.state.opponent_of(side), log.records[0].entry
    if loss.by is not None and getattr(log.state.units.get(loss.by), "side", None) != enemy:
        raise Refusal(
            "unknown_unit", f"“{loss.by}” is not on the other side in this battle. Name one that is, or none."
        )
    # Member 0 is nobody, so this id is no other stand-in's.
    forces = {each["id"]: each["force"] for each in start["sides"]} | {
        side: stand_in_force(game.forces, 0, [loss.kind])
    }
    state = replayed(game, start.get("crews"), forces, {"enemy0-1": loss.by}).state
    return replace(loss, experience=sum(each.experience for each in game.battles.earnings(state) if each.victim))
