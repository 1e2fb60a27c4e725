"""Makes each crewed unit of a force a Titan of its legion."""

from collections import Counter
from typing import Any

from legions.models import Crew, Legion, Titan, new_tag
from legions.selectors import titans_of
from legions.services.titans import checked_name
from rules_core.crews.honours import crew_from, crews_written_in
from rules_core.crews.records import CrewSheet
from rules_core.documents import Json, convert
from rules_core.forces import Identity, UnitLine
from rules_core.names import name_key
from rules_core.refusal import Refusal
from rules_core.ruleset import ForceRules

MOST_UNITS = 300


def enlist(legion: Legion, document: Json, *, rules: ForceRules[Any], imported: bool) -> Json:
    """The force with tags for ids. A Titan that the legion already has keeps its own crew.

    In an `imported` force, a unit may be matched by name and the legion's names stand. In an edited one, a unit
    is matched by tag alone, and a new name renames the Titan.
    """
    units = _crewed(rules.check(document).units)
    titans = list(titans_of(legion))
    matched = _by_tag(units, titans)
    if imported:
        matched |= _by_name([unit for unit in units if unit.id not in matched], titans, taken=set(matched))
    sheets = dict(crews_written_in(document))
    identities = {}
    for unit in units:
        name = checked_name(unit.name, f"A {unit.kind}")
        titan = matched.get(unit.id) or _new_titan(legion, unit, name, sheets.get(unit.id))
        if not imported and titan.name != name:
            titan.name = name
            titan.save(update_fields=["name"])
        identities[unit.id] = Identity(id=titan.tag, name=titan.name, crew=titan.crew.sheet)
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


def _by_tag(units: list[UnitLine], titans: list[Titan]) -> dict[str, Titan]:
    known = {(titan.tag, titan.kind): titan for titan in titans}
    return {unit.id: known[unit.id, unit.kind] for unit in units if (unit.id, unit.kind) in known}


def _by_name(units: list[UnitLine], titans: list[Titan], taken: set[str]) -> dict[str, Titan]:
    free: dict[tuple[str, str], list[Titan]] = {}
    for titan in titans:
        if not titan.retired and titan.tag not in taken:
            free.setdefault(_likeness(titan), []).append(titan)
    return {unit.id: alike.pop(0) for unit in units if (alike := free.get(_likeness(unit)))}


def _likeness(titan: Titan | UnitLine) -> tuple[str, str]:
    return name_key(titan.name) or titan.name, titan.kind


def _new_titan(legion: Legion, unit: UnitLine, name: str, written_crew: object) -> Titan:
    try:
        sheet = crew_from(convert(written_crew or {}, CrewSheet, "The crew")).sheet
    except Refusal as refusal:
        raise refusal.at(name) from None
    crew = Crew.objects.create(legion=legion, experience=sheet.experience, honours=list(sheet.honours))
    kind = checked_name(unit.kind, "A kind of Titan")
    return Titan.objects.create(legion=legion, tag=new_tag(), name=name, kind=kind, crew=crew)
