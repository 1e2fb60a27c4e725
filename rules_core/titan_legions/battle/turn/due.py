"""What is still to do in this phase, as lines for the page."""

from collections.abc import Iterable, Iterator

from rules_core.names import counted, listed
from rules_core.titan_legions.battle import power_fields, units
from rules_core.titan_legions.battle.damage import morale, repairs
from rules_core.titan_legions.battle.scoring import objectives, victory
from rules_core.titan_legions.battle.turn import orders, phases
from rules_core.titan_legions.battle.units import State


def lines(state: State) -> Iterator[str]:
    if state.ended:
        return
    standing = state.survivors()
    decided = victory.VERDICT in state.marks
    yield f"{victory.told(state)} End the battle." if decided else f"First to {victory.level(state)} VP wins."
    yield from _each("Roll power fields", (unit.name for unit in standing if power_fields.fields_unrolled(unit)))
    if state.phase is None:
        for side in state.setup.sides:
            if drawn := objectives.missions_drawn(state, side.id):
                yield f"{side.name} draws {counted(drawn, 'mission card')}."
    elif state.phase == "orders":
        waiting = (unit.name for unit in standing if orders.takes_orders(unit) and not units.order(unit))
        yield from _each("No order showing", waiting)
        yield "Reveal orders." if units.INITIATIVE in state.marks else "Then roll for initiative."
    elif state.phase == "end":
        yield from _end_phase(state)
    else:
        yield from _acting(state)


def _acting(state: State) -> Iterator[str]:
    standing = state.survivors()
    if state.phase == "close-combat":
        shaky = (unit for unit in standing if units.broken(state, unit) and unit.figures.morale and units.testers(unit))
        yield from _each("Broken, so test morale first if engaged", (unit.name for unit in shaky))
    elif state.phase == "movement" and (mover := state.marks.get(phases.MOVES_FIRST)):
        yield f"{state.side(mover).name} moves first."
    elif winner := state.marks.get(units.INITIATIVE):
        how = "chooses to move first or second" if state.phase == "movement" else "starts; then alternate by unit"
        yield f"{state.side(winner).name} {how}."
    ordinary = (unit for unit in standing if not (unit.figures.plasma or unit.figures.krew))
    yield from _each("Firing now", (unit.name for unit in ordinary if units.fire_segment(unit) == state.phase))


def _end_phase(state: State) -> Iterator[str]:
    standing = state.survivors()
    yield "Log the objectives and missions held, then check for victory."
    yield from _each("Repairs", (unit.name for unit in standing if repairs.owed(state, unit)))
    yield from _each("Burning", (unit.name for unit in standing if unit.tracks.get("fires")))
    for what, names in (("Test morale", morale.untested), ("May rally", morale.may_rally)):
        yield from _each(what, (morale.title(unit, name) for unit in standing for name in names(state, unit)))


def _each(what: str, names: Iterable[str]) -> Iterator[str]:
    if names := listed(names, "and"):
        yield f"{what}: {names}."
