"""Makes each crewed unit of a force a Titan of its legion."""

from collections import Counter
from typing import Any

from legions.limits import MOST_UNITS, check_crew_size, check_room_for
from legions.models import Crew, Legion, Titan, new_tag
from legions.titans.selectors import lives_tagged, machines_of, titans_of
from legions.titans.services import checked_name
from rules_core.crews.honours import crew_of_any_faction, crews_written_in
from rules_core.crews.records import WrittenCrew
from rules_core.documents import Json, convert
from rules_core.forces import Identity, Machine, UnitLine
from rules_core.names import name_key
from rules_core.refusal import Refusal
from rules_core.ruleset import ForceRules
from sitekit.names import visible


def enlist(legion: Legion, document: Json, *, rules: ForceRules[Any], imported: bool) -> Json:
    """The force with tags for ids. A Titan that the legion already has keeps its own crew.

    In an `imported` force, a unit may be matched by name and the legion's names stand. In an edited one, a unit
    is matched by tag alone, and a new name renames the Titan.
    """
    units = _crewed(rules.check(document).units)
    lives = lives_tagged(titans_of(legion), {unit.id for unit in units})
    tags = {unit.id: unit.id for unit in units if unit.id in lives and lives[unit.id].titan.kind == unit.kind}
    if imported and (strangers := [unit for unit in units if unit.id not in tags]):
        tags |= _by_name(strangers, machines_of(legion, _namesakes(legion, strangers)), taken=set(tags))
        lives = lives_tagged(titans_of(legion), set(tags.values()))
    check_room_for(len(units) - len(tags), legion)
    written_crews = dict(crews_written_in(document))
    identities = {}
    for unit in units:
        name = checked_name(visible(unit.name) or unit.kind, f"A {unit.kind}")
        tag = tags.get(unit.id)
        titan = lives[tag].titan if tag else _new_titan(legion, unit, name, written_crews.get(unit.id))
        if not imported and titan.name != name:
            titan.name = name
            titan.save(update_fields=["name"])
        identities[unit.id] = Identity(id=tag or titan.tag, name=titan.name, crew=titan.crew.written)
    return rules.relabel(document, identities)


def _crewed(units: tuple[UnitLine, ...]) -> list[UnitLine]:
    if len(units) > MOST_UNITS:
        raise Refusal(
            "too_many_units", f"The force has {len(units)} units. Split it into forces of {MOST_UNITS} or fewer."
        )
    for unit_id, count in Counter(unit.id for unit in units).items():
        if count > 1:
            raise Refusal("repeated_id", f"{count} units have the id “{unit_id}”. Give each its own.")
    return [unit for unit in units if unit.crewed]


def _namesakes(legion: Legion, units: list[UnitLine]) -> set[str]:
    """The tags of the legion's Titans that have one of these units' names."""
    names = {name_key(unit.name) for unit in units}
    alike = legion.titans.filter(kind__in={unit.kind for unit in units}).values_list("tag", "name")
    return {tag for tag, name in alike if name_key(name) in names}


def _by_name(units: list[UnitLine], machines: list[Machine], taken: set[str]) -> dict[str, str]:
    """The tag for each unit that has a namesake of its class."""
    free: dict[tuple[str, str], list[str]] = {}
    for machine in machines:
        if machine.id not in taken:
            free.setdefault(_likeness(machine), []).append(machine.id)
    return {unit.id: alike.pop(0) for unit in units if (alike := free.get(_likeness(unit)))}


def _likeness(titan: Machine | UnitLine) -> tuple[str, str]:
    return name_key(titan.name) or titan.name, titan.kind


def _new_titan(legion: Legion, unit: UnitLine, name: str, written_crew: object) -> Titan:
    try:
        check_crew_size(given := convert(written_crew or {}, WrittenCrew, "The crew"))
        written = crew_of_any_faction(given).written
    except Refusal as refusal:
        raise refusal.at(name) from None
    crew = Crew(legion=legion).take(written)
    crew.save()
    kind = checked_name(unit.kind, "A kind of Titan")
    return Titan.objects.create(legion=legion, tag=new_tag(), name=name, kind=kind, crew=crew)
