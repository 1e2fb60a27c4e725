"""Whose turn it is and what is still to do, as lines for the page."""

from collections.abc import Iterable, Iterator

from rules_core.names import listed
from rules_core.titanicus.battle.reactor import overload
from rules_core.titanicus.battle.scoring.missions import mission_of
from rules_core.titanicus.battle.units import activations
from rules_core.titanicus.battle.units.order_marks import CHARGE, FIRST_FIRE, FULL_STRIDE, order_of, shut_down
from rules_core.titanicus.battle.units.titan import Titan, TitanState, advanced, heat

_UNDER_ORDERS = {
    ("movement", FIRST_FIRE): "attacks with one weapon instead of moving (First Fire)",
    ("movement", CHARGE): "may attack as its move ends (Charge)",
    ("combat", FULL_STRIDE): "moves instead of attacking (Full Stride)",
}


def lines(state: TitanState) -> Iterator[str]:
    if state.ended:
        return
    if state.phase is None:
        yield f"{'Form any squadrons and deploy' if advanced(state) else 'Deploy'}, then begin round 1."
    elif state.phase == "end":
        last = state.round >= (mission_of(state).rounds or state.round + 1)
        yield "That was the last round: end the battle." if last else f"Begin round {state.round + 1}."
    else:
        yield from _activations(state)


def _activations(state: TitanState) -> Iterator[str]:
    waiting = {side.id: activations.waiting(state, side.id) for side in state.setup.sides}
    units = [unit for side in waiting.values() for unit in side]
    if state.phase == "strategy":
        if activations.first_player(state) is None:
            yield "Roll off for First Player."
        if advanced(state) and not activations.anyone_acted(state):
            yield "Play any stratagems in turn, First Player first; then issue orders."
        if not advanced(state):
            yield from (f"{unit.name} may try to restart." for unit in units if shut_down(unit))
            return
    verb = "give an order" if state.phase == "strategy" else "activate"
    if mates := activations.mates_to_act(state):
        yield f"The squadron goes on with {_names(mates, 'or')}."
    elif side := activations.whose_turn(state):
        yield f"{state.side(side).name} to {verb}: {_names(waiting[side], 'or')}."
    elif units:
        yield f"Yet to act: {_names(units, 'and')}."
    else:
        yield "Nobody is left to act: go on to the next phase."
    yield from (f"{unit.name} {owed}." for unit in units if (owed := _owed(state, unit)))


def _owed(state: TitanState, unit: Titan) -> str | None:
    if state.phase == "strategy" and shut_down(unit):
        return "may try to restart"
    if state.phase == "strategy" and unit.tracks.get("shaken"):
        return "is Shaken, and takes a Command check to recover"
    if state.phase == "damage-control" and shut_down(unit):
        return "cools by 2 holes before any overload"
    if state.phase == "damage-control" and (threat := overload.threat(state, heat(unit))):
        return f"faces {threat}"
    return _UNDER_ORDERS.get((state.phase or "", order_of(unit) or ""))


def _names(units: Iterable[Titan], conjunction: str) -> str:
    return listed((unit.name for unit in units), conjunction)
