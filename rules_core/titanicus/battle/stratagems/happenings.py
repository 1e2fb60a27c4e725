"""The cues that are read off what an entry changed, such as a kill. Like a setback, they pass with the next action."""

from collections.abc import Iterator

from rules_core.battle.entries import Entry
from rules_core.titanicus.battle.attack.entry import Attack
from rules_core.titanicus.battle.movement.moves import Move
from rules_core.titanicus.battle.turn.orders import Order
from rules_core.titanicus.battle.units.cues import OpenCue
from rules_core.titanicus.battle.units.order_marks import CHARGE, order_of, shut_down
from rules_core.titanicus.battle.units.titan import LOCATIONS, Titan, TitanState, is_titan
from rules_core.titanicus.battle.units.weapons import weapon_named


def between(before: TitanState, after: TitanState, entry: Entry) -> Iterator[OpenCue]:
    for unit_id, was in before.units.items():
        if (unit := after.units.get(unit_id, was)) is not was and not was.loss:
            yield from _befell(after, was, unit, entry)
    if isinstance(entry, Order) and order_of(unit := after.units[entry.unit]):
        yield OpenCue("order", unit.side, unit.id)
    if isinstance(entry, Move) and is_titan(unit := after.units[entry.unit]) and not unit.loss:
        enemy = after.opponent_of(unit.side)
        if entry.aside:
            yield OpenCue("enemy sidestep", enemy, foe=unit.id)
        if order_of(unit) == CHARGE:
            yield OpenCue("enemy charge", enemy, foe=unit.id)


def _befell(state: TitanState, was: Titan, unit: Titan, entry: Entry) -> Iterator[OpenCue]:
    attacker = state.units.get(entry.unit) if isinstance(entry, Attack) else None  # None for an asset.
    enemy = state.opponent_of(unit.side)
    if unit.loss:
        killer = state.units.get(unit.loss.by or "")
        if killer and killer.side == enemy:
            fired = isinstance(entry, Attack) and killer is attacker and weapon_named(killer, entry.weapon)[0]
            for cue in ("kill", "titan kill") if is_titan(unit) else ("kill",):
                yield OpenCue(cue, enemy, killer.id, weapon=fired or None)
    if not is_titan(unit):
        return
    if unit.loss:
        yield OpenCue("titan lost", unit.side)
    elif was.tracks["shields"] and not unit.tracks["shields"] and not shut_down(unit):
        yield OpenCue("shields collapse", unit.side, unit.id)
    worse = any(unit.tracks[f"{part}.critical"] > was.tracks[f"{part}.critical"] for part in LOCATIONS)
    if worse and attacker and attacker.side == enemy:
        yield OpenCue("critical damage caused", enemy, foe=unit.id)
