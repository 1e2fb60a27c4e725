"""The forms on a unit's terminal for its orders, moves, losses, morale and repairs."""

from collections.abc import Iterator

from rules_core.forms import EntryForm, Field, Option
from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.damage import repairs
from rules_core.titan_legions.battle.offers import ORDER_OPTIONS, culprit_field
from rules_core.titan_legions.battle.turn import deployment, orders
from rules_core.titan_legions.battle.units import Battle, Fighter


def forms(state: Battle, unit: Fighter) -> Iterator[EntryForm]:
    if deployment.fields_unrolled(unit):
        yield EntryForm("Roll power fields", {"type": "power-fields", "unit": unit.id})
    if orders.takes_orders(unit):
        order = Field(name="order", label="Order", options=ORDER_OPTIONS, required=True)
        yield EntryForm("Order", {"type": "order", "unit": unit.id}, (order,))
    if state.phase == "movement":
        yield _move(unit)
    if repairs.owed(state, unit) and state.phase in (None, "end"):
        yield EntryForm("Repair", {"type": "repair", "unit": unit.id}, rolls=("repair",))
    if not unit.figures.titan:
        lost = Field(name="models", label="Models lost", kind="number", value=1, required=True)
        yield EntryForm("Casualties", {"type": "casualties", "unit": unit.id}, (lost, culprit_field(state, unit)))
        yield from _morale(unit)
        yield from _transport(state, unit)


def _move(unit: Fighter) -> EntryForm:
    fields = [
        Field(name="distance", label="Distance, cm", kind="number"),
        Field(name="difficult", label="Difficult ground", kind="toggle"),
    ]
    if unit.figures.size != "infantry":
        fields.append(Field(name="marsh", label="Models in marsh", kind="number", rare=True))
    if unit.figures.flight == "flyer":
        fields.append(Field(name="crashed", label="Models short of their minimum move", kind="number", rare=True))
    return EntryForm("Move", {"type": "move", "unit": unit.id}, tuple(fields))


def _morale(unit: Fighter) -> Iterator[EntryForm]:
    idol = Field(name="idol", label="Within 25cm of a Gork or Mork head", kind="toggle")
    for label, kind, names in (
        ("Test morale", "morale", units.testers(unit)),
        ("Rally", "rally", units.falling_back(unit)),
    ):
        if names and unit.figures.morale is not None:
            options = tuple(Option(name, name) for name in names)
            which = Field(
                name="detachment", label="Detachment", options=options, hint="Leave it empty for each in turn."
            )
            fields = (which,) * (len(names) > 1) + (idol,) * (unit.figures.faction == "ork")
            yield EntryForm(label, {"type": kind, "unit": unit.id}, fields, rolls=("morale",))


def _transport(state: Battle, unit: Fighter) -> Iterator[EntryForm]:
    if units.ABOARD in unit.marks:
        yield EntryForm("Disembark", {"type": "disembark", "unit": unit.id})
        hit = (
            Field(name="models", label="Stands in the location", kind="number", value=1, required=True),
            Field(name="modifier", label="Save modifier", kind="number"),
            culprit_field(state, unit),
        )
        yield EntryForm("Hit while aboard", {"type": "troops-hit", "unit": unit.id}, hit)
    elif unit.figures.size == "infantry":
        machines = (each for each in units.standing(state, unit.side) if each.figures.size != "infantry")
        if options := tuple(Option(each.id, each.name) for each in machines):
            carrier = Field(name="carrier", label="Carrier", options=options, required=True)
            yield EntryForm("Embark", {"type": "embark", "unit": unit.id}, (carrier,))
