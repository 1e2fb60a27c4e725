"""What is due now in the battle as a whole: whose go it is, what they should do, and the step onward."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from rules_core.battle import goes
from rules_core.battle.secrecy import FACE_DOWN
from rules_core.forms import EntryForm, Lead
from rules_core.names import counted, listed
from rules_core.titan_legions.battle import terminal, units
from rules_core.titan_legions.battle.damage import morale
from rules_core.titan_legions.battle.kinds import KINDS
from rules_core.titan_legions.battle.scoring import objectives, victory
from rules_core.titan_legions.battle.turn import due, phases
from rules_core.titan_legions.battle.units import State, Unit

_PROMPTS = {
    "krew": "Draw its krew.",
    "power-fields": "Roll its power fields.",
    "harpoon": "Roll for the harpoon.",
    "kustom-field": "Run its kustom field, or switch it off.",
    "plasma": "Roll its plasma.",
    "secret-plasma": "Allocate its plasma in secret.",
    "secret": "Give it a secret order.",
    "attack": "Tap a weapon to fire it.",
    "fight": "Fight its close combat.",
    "repair": "Roll its repairs.",
    "riggers": "Set its krew to work.",
    "vortex": "Roll for its vortex.",
    "fire-table": "Roll for its fires.",
    "morale": "Test its morale.",
    "rally": "Try to rally it.",
}


def lead(state: State) -> Lead:
    if state.ended:
        return Lead(prompt="The battle is over.")
    forms = KINDS.battle_forms(state)
    if victory.VERDICT in state.marks:
        playing_on = _of_types(forms, "phase")
        return Lead(prompt=victory.told(state), forms=playing_on, onward=_of_types(forms, "end")[0])
    check = _of_types(forms, victory.VICTORY_CHECK.tag) if victory.at_hand(state) else ()
    onward = (*_of_types(forms, "end"), *check, *_of_types(forms, "phase"))[0]
    return replace(_unit_due(state) or _battle_due(state, forms), onward=onward, notes=tuple(_notes(state)))


def _unit_due(state: State) -> Lead | None:
    waiting = [unit for unit in state.units.values() if not state.is_stand_in(unit) and due.entries(state, unit)]
    if state.phase in (*due.FIRING, "close-combat"):
        return _first_of(state, _alternating(state, waiting))
    # Orders and the end phase are not taken in turns, so each side is led through its own units.
    own = ([unit for unit in waiting if units.commanded_by(unit) == side.id] for side in state.setup.sides)
    first = _first_of(state, waiting)
    return first and replace(first, by_side=tuple(filter(None, (_first_of(state, each) for each in own))))


def _first_of(state: State, waiting: list[Unit]) -> Lead | None:
    if not waiting:
        return None
    unit, side = waiting[0], units.commanded_by(waiting[0])
    return Lead(
        prompt=_PROMPTS[due.entries(state, unit)[0]],
        side=side,
        units=tuple(each.id for each in waiting),
        unit=unit.id,
        action=terminal.terminal(state, unit).usual_forms[0],
    )


def _alternating(state: State, waiting: list[Unit]) -> list[Unit]:
    """The side with the initiative starts. A unit's go is over once another has begun."""
    if unit := goes.under_way(state, lambda unit: due.entries(state, unit)):
        return [unit]
    last = goes.latest(state)
    side = state.opponent_of(units.commanded_by(last)) if last else state.marks.get(units.INITIATIVE)
    fresh = [unit for unit in waiting if not goes.last_acted(state, unit)]
    return [unit for unit in fresh if units.commanded_by(unit) == side] or fresh


def _battle_due(state: State, forms: tuple[EntryForm, ...]) -> Lead:
    """What is left once no unit has anything due."""
    match state.phase:
        case None:
            return Lead(prompt="Deploy, then begin turn 1.")
        case "orders":
            return _settling_orders(state, forms)
        case "movement":
            return _moving(state, forms)
        case "close-combat":
            return Lead(prompt="No more fights are due. For another, tap its unit.")
        case "end" if state.mission and state.mission.objectives:
            return Lead(prompt="Score the mission.")
        case "end":
            prompt = "Log new objectives; missions are under More."
            return Lead(prompt=prompt, forms=_of_types(forms, objectives.CAPTURE.tag))
    return Lead(prompt="Nobody is left to fire.")


def _settling_orders(state: State, forms: tuple[EntryForm, ...]) -> Lead:
    if (winner := state.marks.get(units.INITIATIVE)) is None:
        return Lead(prompt="Roll for initiative.", forms=_of_types(forms, phases.INITIATIVE.tag))
    won = f"{state.side(winner).name} has the initiative."
    if reveals := _of_types(forms, "reveal-orders"):
        return Lead(prompt=won, forms=reveals)
    hiding = next((units.commanded_by(unit) for unit in state.survivors() if FACE_DOWN in unit.marks), None)
    return Lead(prompt=f"{won} {state.side(hiding).name} has orders to reveal." if hiding else won)


def _moving(state: State, forms: tuple[EntryForm, ...]) -> Lead:
    """The players measure, so no unit is asked for its move."""
    own = (unit for unit in state.survivors() if not state.is_stand_in(unit))
    free = tuple(unit.id for unit in own if due.may_move(state, unit) and not due.has_acted(state, unit))
    if reveals := _of_types(forms, "reveal-orders"):
        return Lead(prompt="Some orders are still face down.", units=free, forms=reveals)
    if choice := _of_types(forms, phases.INITIATIVE.tag):
        return Lead(prompt="Move first or second?", side=state.marks[units.INITIATIVE], units=free, forms=choice)
    mover = state.marks.get(phases.MOVES_FIRST)
    first = f"{state.side(mover).name} moves first." if mover else "Move."
    return Lead(prompt=f"{first} Log any contact.", units=free)


def _notes(state: State) -> Iterator[str]:
    standing = state.survivors()
    yield victory.goal(state)
    if state.phase is None:
        for side in state.setup.sides:
            if drawn := objectives.missions_drawn(state, side.id):
                yield f"{side.name} draws {counted(drawn, 'mission card')}."
    elif state.phase == "close-combat":
        shaky = (unit for unit in standing if units.broken(state, unit) and unit.figures.morale and units.testers(unit))
        yield from _each("Broken, so test morale first if engaged", (unit.name for unit in shaky))
    elif state.phase == "end":
        for what, names in (("Test morale", morale.untested), ("May rally", morale.may_rally)):
            yield from _each(what, (morale.title(unit, name) for unit in standing for name in names(state, unit)))


def _each(what: str, names: Iterable[str]) -> Iterator[str]:
    if names := listed(names, "and"):
        yield f"{what}: {names}."


def _of_types(forms: Iterable[EntryForm], *types: str) -> tuple[EntryForm, ...]:
    return tuple(form for form in forms if form.entry["type"] in types)
