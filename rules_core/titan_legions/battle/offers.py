"""The forms that belong to no one unit: the turn's and the score's."""

from collections.abc import Iterator

from rules_core.battle import secrecy
from rules_core.battle.state import Side
from rules_core.forms import EntryForm, Field, Option
from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.scoring import objectives
from rules_core.titan_legions.battle.scoring.objectives import MISSION, OBJECTIVE
from rules_core.titan_legions.battle.turn import orders
from rules_core.titan_legions.battle.units import ORDERS, PHASES, Battle, Fighter

ORDER_OPTIONS = tuple(Option(order, label, orders.MEANINGS[order]) for order, label in ORDERS.items())


def battle_forms(state: Battle) -> Iterator[EntryForm]:
    turn, phase = PHASES.following(state)
    yield EntryForm(f"Turn {turn}: {PHASES.labels[phase]}", {"type": "phase", "round": turn, "phase": phase})
    if state.phase is None:
        squares = Field(name="squares", label="2ft squares", kind="number", value=6, required=True)
        yield EntryForm("Roll for terrain", {"type": "terrain"}, (squares,))
        yield EntryForm("Roll for table edge", {"type": "table-edge"})
    if state.phase == "orders":
        yield from _order_forms(state)
    for side in state.setup.sides:
        if orders.face_down(state, side.id):
            yield EntryForm(f"Reveal the orders of {side.name}", {"type": "reveal-orders", "side": side.id})
    yield from _scoring_forms(state)
    phases = tuple(Option(*named) for named in PHASES.labels.items())
    fields = (
        Field(name="round", label="Turn", kind="number", value=state.round, required=True),
        Field(name="phase", label="Phase", options=phases, value="end", required=True),
    )
    yield EntryForm("Skip ahead", {"type": "phase"}, fields)
    winner = Field(name="winner", label="Winner", options=_sides(state), hint="Leave it empty for a draw.")
    yield EntryForm("Concede, or agree a result", {"type": "agreed-result"}, (winner,))
    if state.setup.objectives:
        yield from secrecy.forms(state)


def culprit_field(state: Battle, unit: Fighter) -> Field:
    enemies = tuple(Option(each.id, each.name) for each in state.units.values() if each.side != unit.side)
    return Field(name="by", label="By", options=enemies, hint="Leave it empty where the credit is in doubt.")


def _order_forms(state: Battle) -> Iterator[EntryForm]:
    order = Field(name="name", label="Order", options=ORDER_OPTIONS, required=True)
    for side in state.setup.sides:
        ready = (
            unit for unit in units.standing(state) if units.commanded_by(unit) == side.id and orders.takes_orders(unit)
        )
        if options := tuple(Option(unit.id, unit.name) for unit in ready):
            whom = Field(name="targets", label="Units", kind="several", options=options, required=True)
            yield EntryForm(f"Secret orders of {side.name}", {"type": "secret", "side": side.id}, (order, whom))
    if units.INITIATIVE not in state.marks:
        winner = Field(name="side", label="Won by", options=_sides(state), hint="Leave it empty to enter the dice.")
        choices = (Option("first", "First"), Option("second", "Second"))
        moves = Field(name="moves", label="The winner moves", options=choices, rare=True)
        yield EntryForm("Initiative", {"type": "initiative"}, (winner, moves))


def _scoring_forms(state: Battle) -> Iterator[EntryForm]:
    owners = {each.name: state.side(each.side).name for each in objectives.holdings(state, OBJECTIVE).values()}
    free = [str(number) for number in range(1, objectives.OBJECTIVES + 1) if str(number) not in owners]
    names = sorted((*owners, *free[: max(0, objectives.OBJECTIVES - len(owners))]))
    options = tuple(Option(name, name, f"Held by {owners[name]}" if name in owners else "") for name in names)
    name = Field(name="name", label="Objective", options=options, required=True)
    for side in state.setup.sides:
        entry = {"type": "capture", "side": side.id}
        yield EntryForm(f"Objective held by {side.name}", entry, (name, *_holders(state, side.id)))
        if objectives.missions_drawn(state, side.id):
            yield _mission_form(state, side)
    for held in objectives.holdings(state, MISSION).values():
        if not held.lost:
            lost = {"type": "mission", "side": held.side, "name": held.name, "lost": True}
            yield EntryForm(f"Mission lost: {held.name}", lost)
    if state.phase == "end":
        yield EntryForm("Check for victory", {"type": "victory-check"})


def _mission_form(state: Battle, side: Side) -> EntryForm:
    """Where no mission card is entered, missions go by number, and one that was lost keeps its own."""
    cards = {
        card.name: Option(card.name, card.name, f"{card.vp} VP") for card in objectives.mission_cards(state, side.id)
    }
    titans = tuple(
        Option(unit.id, unit.name) for unit in state.units.values() if unit.side == side.id and unit.figures.titan
    )
    credit = Field(name="unit", label="By", options=titans, hint="Leave it empty where the credit is in doubt.")
    numbers = range(1, objectives.missions_drawn(state, side.id) + 1)
    unnamed = (Option(f"Mission {number}", f"Mission {number}") for number in numbers[len(cards) :])
    options = (*cards.values(), *unnamed)
    name = Field(name="name", label="Mission", options=options, required=True)
    worth = Field(name="vp", label="Victory points", kind="number", required=not cards, rare=len(cards) == len(options))
    return EntryForm(f"Mission achieved by {side.name}", {"type": "mission", "side": side.id}, (name, worth, credit))


def _holders(state: Battle, side: str) -> tuple[Field, ...]:
    titans = tuple(Option(unit.id, unit.name) for unit in units.standing(state, side) if unit.figures.titan)
    hint = "One that is alone there at the end gains 5 experience."
    field = Field(name="titans", label="Its Titans within 15cm", kind="several", options=titans, hint=hint)
    return (field,) if titans else ()


def _sides(state: Battle) -> tuple[Option, ...]:
    return tuple(Option(side.id, side.name) for side in state.setup.sides)
