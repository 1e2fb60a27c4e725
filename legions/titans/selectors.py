"""Reading legions and their Titans."""

from collections.abc import Collection
from uuid import UUID

from django.contrib.auth.models import AnonymousUser, User
from django.db.models import F, Q, QuerySet, Window
from django.db.models.functions import RowNumber
from django.shortcuts import get_object_or_404

from catalogues.selectors import catalogues_of
from legions.careers.lives import Life, fielded_lives
from legions.models import Legion, Titan
from rules_core.crews.honours import ids_written_in
from rules_core.documents import Json
from rules_core.forces import Machine
from rules_core.forms import Option

OFFERED_OF_A_CLASS = 30


def legions_of(user: User | AnonymousUser) -> QuerySet[Legion]:
    """The player's legions, oldest first."""
    return Legion.objects.filter(Q(owner__pk=user.pk)).order_by("created", "pk")


def own_legion(user: User | AnonymousUser, legion_id: UUID) -> Legion:
    return get_object_or_404(legions_of(user), pk=legion_id)


def titans_of(legion: Legion) -> QuerySet[Titan]:
    return legion.titans.select_related("crew").order_by("retired", "pk")


def with_their_lines(titans: QuerySet[Titan], tags: Collection[str]) -> QuerySet[Titan]:
    """Those with these tags, and all that replaced another or were replaced, which `fielded_lives` must follow."""
    replaced = titans.exclude(replaces=None).order_by().values("replaces")
    return titans.filter(Q(tag__in=tags) | Q(replaces__isnull=False) | Q(pk__in=replaced))


def lives_tagged(titans: QuerySet[Titan], tags: Collection[str]) -> dict[str, Life]:
    """As `fielded_lives`, without loading the rest of a large legion."""
    return fielded_lives(with_their_lines(titans, tags), tags)


def own_titan(user: User | AnonymousUser, legion_id: UUID, tag: str) -> Titan:
    titans = Titan.objects.filter(legion=legion_id, legion__in=legions_of(user)).select_related("crew", "legion")
    return get_object_or_404(titans, tag=tag)


def lives_in(force: Json, *, owner_id: int | None, ruleset: str) -> dict[str, Life]:
    """By unit id, those of the force's units that are this player's Titans."""
    titans = Titan.objects.filter(legion__owner=owner_id, legion__ruleset=ruleset).select_related("crew", "legion")
    return lives_tagged(titans, set(ids_written_in(force))) if owner_id else {}


def classes_open_to(legion: Legion) -> list[Option]:
    """The shipped classes, then those added by the catalogues that the legion's player follows."""
    games = [legion.game, *(catalogue.game for catalogue in catalogues_of(legion.owner, ruleset=legion.ruleset))]
    classes: dict[str, Option] = {}
    for game in games:
        for machine in game.forces.machines():
            classes.setdefault(machine.value, machine)
    return list(classes.values())


def machines_offered(legion: Legion, *, besides: Collection[str]) -> list[Machine]:
    """For the builder: the Titans with these tags, and the newest others of each class."""
    others = legion.titans.filter(retired=False).exclude(tag__in=besides)
    ranked = others.annotate(place=Window(RowNumber(), partition_by=F("kind"), order_by="-pk"))
    return machines_of(legion, {*besides, *ranked.filter(place__lte=OFFERED_OF_A_CLASS).values_list("tag", flat=True)})


def machines_of(legion: Legion, among: Collection[str] | None = None) -> list[Machine]:
    """The Titans that a force may take. With `among`, Titans with other tags may be left out."""
    titans = list(titans_of(legion) if among is None else with_their_lines(titans_of(legion), among))
    lives = fielded_lives(titans)
    tags: dict[Titan, str] = {}
    for titan in sorted(titans, key=lambda titan: titan.pk):
        if titan.replaces_id is None or lives[titan.tag].battles:
            tags.setdefault(lives[titan.tag].titan, titan.tag)
    return [Machine(tag, titan.name, titan.kind) for titan, tag in tags.items() if not titan.retired]
