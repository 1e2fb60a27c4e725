"""Reading legions and forces."""

from collections.abc import Iterable
from uuid import UUID

from django.contrib.auth.models import AnonymousUser, User
from django.db.models import Count, Q, QuerySet

from catalogues.selectors import catalogues_of
from legions.models import Force, Legion, Titan
from rules_core.documents import Json
from rules_core.forces import ForceReport, Identity, Machine, Panel
from rules_core.forms import Option
from rules_core.refusal import Refusal


def legions_of(user: User | AnonymousUser) -> QuerySet[Legion]:
    """The player's legions, oldest first, each with the number of Titans `in_service`."""
    in_service = Count("titans", filter=Q(titans__retired=False))
    return Legion.objects.filter(_owned_by(user)).annotate(in_service=in_service).order_by("created", "pk")


def titans_of(legion: Legion) -> QuerySet[Titan]:
    return legion.titans.select_related("crew").order_by("retired", "pk")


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
    return [titan.machine for titan in titans_of(legion).filter(retired=False)]


def forces_of(user: User | AnonymousUser, *, ruleset: str | None = None, archived: bool = False) -> QuerySet[Force]:
    """The player's forces in use, or else the archived ones, the last changed first."""
    forces = forces_owned_by(user).filter(archived=archived).order_by("-changed", "pk")
    return forces if ruleset is None else forces.filter(ruleset=ruleset)


def forces_owned_by(user: User | AnonymousUser) -> QuerySet[Force]:
    return forces_visible_to(user).filter(_owned_by(user))


def forces_visible_to(user: User | AnonymousUser) -> QuerySet[Force]:
    """For look-up by id alone: a shared force is for those who were given its address."""
    return Force.objects.filter(_owned_by(user) | Q(shared=True)).select_related("legion", "stream", "catalogue")


def report_of(force: Force) -> ForceReport:
    return force.game.forces.check(marching_document(force))


def layout_of(force: Force) -> Panel:
    return force.game.forces.layout(marching_document(force), machines_of(force.legion))


def forces_fielding(titan: Titan) -> list[Force]:
    forces = titan.legion.forces.filter(archived=False).order_by("-changed")
    return [
        force for force in forces if any(unit.id == titan.tag for unit in force.game.forces.check(force.document).units)
    ]


def marching_document(force: Force) -> Json:
    """The force's JSON, with each Titan's name and crew as its legion has them today."""
    return with_identities(force.legion, force.document, titans_of(force.legion))


def with_identities(legion: Legion, document: Json, titans: Iterable[Titan]) -> Json:
    identities = {titan.tag: Identity(name=titan.name, crew=titan.crew.sheet) for titan in titans}
    return legion.game.forces.relabel(document, identities)


def shared_catalogue(first: Force, second: Force) -> UUID | None:
    """The catalogue for a battle between two forces. Neither's figures may change without its player's knowing."""
    if first.catalogue_id != second.catalogue_id:
        one, other = (f"{force.name} uses {force.catalogue or 'the shipped cards'}" for force in (first, second))
        raise Refusal("two_catalogues", f"{one}, but {other}. Open one force and give it the other’s catalogue.")
    return first.catalogue_id


def _owned_by(user: User | AnonymousUser) -> Q:
    return Q(owner__pk=user.pk)
