"""Reading legions and their Titans."""

from uuid import UUID

from django.contrib.auth.models import AnonymousUser, User
from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from catalogues.selectors import catalogues_of
from legions.careers.lives import Life, fielded_lives
from legions.models import Legion, Titan
from rules_core.crews.honours import ids_written_in
from rules_core.documents import Json
from rules_core.forces import Machine
from rules_core.forms import Option


def legions_of(user: User | AnonymousUser) -> QuerySet[Legion]:
    """The player's legions, oldest first."""
    return Legion.objects.filter(Q(owner__pk=user.pk)).order_by("created", "pk")


def own_legion(user: User | AnonymousUser, legion_id: UUID) -> Legion:
    return get_object_or_404(legions_of(user), pk=legion_id)


def titans_of(legion: Legion) -> QuerySet[Titan]:
    return legion.titans.select_related("crew").order_by("retired", "pk")


def own_titan(user: User | AnonymousUser, legion_id: UUID, tag: str) -> Titan:
    titans = Titan.objects.filter(legion=legion_id, legion__in=legions_of(user)).select_related("crew", "legion")
    return get_object_or_404(titans, tag=tag)


def lives_in(force: Json, *, owner_id: int | None, ruleset: str) -> dict[str, Life]:
    """By unit id, those of the force's units that are this player's Titans."""
    titans = Titan.objects.filter(legion__owner=owner_id, legion__ruleset=ruleset).select_related("crew", "legion")
    return fielded_lives(titans, set(ids_written_in(force))) if owner_id else {}


def classes_open_to(legion: Legion) -> list[Option]:
    """The shipped classes, then those added by the catalogues that the legion's player follows."""
    games = [legion.game, *(catalogue.game for catalogue in catalogues_of(legion.owner, ruleset=legion.ruleset))]
    classes: dict[str, Option] = {}
    for game in games:
        for machine in game.forces.machines():
            classes.setdefault(machine.value, machine)
    return list(classes.values())


def machines_of(legion: Legion) -> list[Machine]:
    """The Titans that a force may take."""
    lives = fielded_lives(titans := list(titans_of(legion)))
    tags: dict[Titan, str] = {}
    for titan in sorted(titans, key=lambda titan: titan.pk):
        if titan.replaces_id is None or lives[titan.tag].battles:
            tags.setdefault(lives[titan.tag].titan, titan.tag)
    return [Machine(tag, titan.name, titan.kind) for titan, tag in tags.items() if not titan.retired]
