"""Reading legions and forces."""

from contextlib import suppress
from uuid import UUID

from django.contrib.auth.models import AnonymousUser, User
from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from catalogues.selectors import catalogues_of
from legions.careers.lines import line_up_to
from legions.careers.reading import Life, fielded_lives
from legions.models import Force, Legion, Titan
from rules_core.crews.honours import ids_written_in
from rules_core.crews.records import Berth
from rules_core.documents import Json
from rules_core.forces import ForceReport, Identity, Machine, Panel
from rules_core.forms import Option
from rules_core.refusal import Refusal


def legions_of(user: User | AnonymousUser) -> QuerySet[Legion]:
    """The player's legions, oldest first."""
    return Legion.objects.filter(_owned_by(user)).order_by("created", "pk")


def titans_of(legion: Legion) -> QuerySet[Titan]:
    return legion.titans.select_related("crew").order_by("retired", "pk")


def own_titan(user: User | AnonymousUser, legion_id: UUID, tag: str) -> Titan:
    titans = Titan.objects.filter(legion=legion_id, legion__in=Legion.objects.filter(_owned_by(user))).select_related(
        "crew", "legion"
    )
    return get_object_or_404(titans, tag=tag)


def lives_in(force: Json, *, owner_id: int | None, ruleset: str) -> dict[str, Life]:
    """By unit id, those of the force's units that are this player's Titans."""
    titans = Titan.objects.filter(legion__owner=owner_id, legion__ruleset=ruleset).select_related("crew", "legion")
    return fielded_lives(titans, set(ids_written_in(force))) if owner_id else {}


def tag_in_forces(titan: Titan) -> str:
    """A replacement goes by the tag of the first Titan of its line."""
    return line_up_to(titan)[0].tag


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
    return force.game.forces.layout(owners_document(force), machines_of(force.legion))


def forces_fielding(titan: Titan) -> list[Force]:
    forces = titan.legion.forces.filter(archived=False).order_by("-changed")
    tags = {titan.tag, tag_in_forces(titan)}
    return [force for force in forces if not tags.isdisjoint(ids_written_in(force.document))]


def berth_of(titan: Titan) -> Berth | None:
    """As it is armed in the force that was changed last."""
    tag = tag_in_forces(titan)
    for force in forces_fielding(titan):
        with suppress(Refusal):  # The force names a card that its catalogue lacks.
            cards = force.game.forces.muster(marching_document(force))
            return next(card.berth for card in cards if card.id in (tag, titan.tag))
    return None


def lives_of_force(force: Force) -> dict[str, Life]:
    """By unit id."""
    return fielded_lives(titans_of(force.legion), set(ids_written_in(force.document)))


def marching_document(force: Force) -> Json:
    """The force's JSON, with each Titan's name and career as they stand today."""
    lives = lives_of_force(force)
    identities = {tag: Identity(name=life.titan.name, crew=life.career.crew.sheet) for tag, life in lives.items()}
    return force.legion.game.forces.relabel(force.document, identities)


def owners_document(force: Force) -> Json:
    """With its notes and hand of stratagems, so for its owner alone."""
    return {**marching_document(force), **force.private}


def document_seen_by(force: Force, user: User | AnonymousUser) -> Json:
    return owners_document(force) if force.owner_id == user.pk else marching_document(force)


def shared_catalogue(first: Force, second: Force) -> UUID | None:
    """The catalogue for a battle between two forces. Neither's figures may change without its player's knowing."""
    if first.catalogue_id != second.catalogue_id:
        one, other = (f"{force.name} uses {force.catalogue or 'the shipped cards'}" for force in (first, second))
        raise Refusal("two_catalogues", f"{one}, but {other}. Open one force and give it the other’s catalogue.")
    return first.catalogue_id


def _owned_by(user: User | AnonymousUser) -> Q:
    return Q(owner__pk=user.pk)
