"""Founding legions, and keeping their Titans and crews."""

from django.contrib.auth.models import User
from django.db import transaction

from legions.limits import check_crew_size, check_room_for
from legions.models import NAME_LENGTH, Crew, Legion, Titan
from legions.titans.selectors import classes_open_to
from rules_core.crews.honours import crew_of_any_faction
from rules_core.crews.records import WrittenCrew
from rules_core.documents import check_storable, to_json
from rules_core.names import listed, name_key
from rules_core.refusal import Refusal
from rules_core.registry import ruleset_named
from sitekit.names import thing_name


def create_legion(*, owner: User, name: str, ruleset: str) -> Legion:
    return Legion.objects.create(owner=owner, name=checked_name(name, "A legion"), ruleset=ruleset_named(ruleset).id)


def rename_legion(*, legion: Legion, name: str) -> Legion:
    legion.name = checked_name(name, "A legion")
    legion.save(update_fields=["name"])
    return legion


@transaction.atomic
def add_titan(*, legion: Legion, name: str, kind: str, princeps: str = "", crew: WrittenCrew | None = None) -> Titan:
    check_room_for(1, legion)
    titan = Titan(legion=legion, name=checked_name(name, "A Titan"), kind=_known_kind(legion, kind))
    titan.crew = _saved_crew(Crew(legion=legion), princeps, crew)
    titan.save()
    return titan


@transaction.atomic
def update_titan(
    *,
    titan: Titan,
    name: str | None = None,
    princeps: str | None = None,
    crew: WrittenCrew | None = None,
    retired: bool | None = None,
) -> Titan:
    """None leaves a value as it is. A retired Titan stays in the forces that hold it, and is offered to no more."""
    lock(titan.legion)
    titan = Titan.objects.select_related("crew").get(pk=titan.pk)
    if name is not None:
        titan.name = checked_name(name, "A Titan")
    if retired is not None:
        titan.retired = retired
    _saved_crew(titan.crew, princeps, crew)
    titan.save()
    return titan


def lock(legion: Legion) -> None:
    """Makes changes to a legion's Titans and forces take turns, until the transaction ends."""
    Legion.objects.select_for_update().get(pk=legion.pk)


def checked_name(name: str, whose: str) -> str:
    return thing_name(name, whose, longest=NAME_LENGTH)


def _known_kind(legion: Legion, kind: str) -> str:
    machines = classes_open_to(legion)
    for machine in machines:
        if name_key(kind) in (name_key(machine.value), name_key(machine.label)):
            return machine.value
    offered = listed(machine.value for machine in machines)
    raise Refusal("unknown_kind", f"{legion.game.name} has no Titan of the kind “{kind}”. Use {offered}.")


def _saved_crew(crew: Crew, princeps: str | None, written: WrittenCrew | None) -> Crew:
    if princeps is not None:
        crew.princeps = checked_name(princeps, "A princeps") if princeps.strip() else ""
    if written is not None and written != crew.written:
        check_crew_size(written)
        check_storable(to_json(written), "The crew")
        crew.take(crew_of_any_faction(written).written)
    crew.save()
    return crew
