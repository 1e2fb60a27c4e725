"""Reading legions and their Titans."""

from collections.abc import Collection, Iterable
from uuid import UUID

from django.contrib.auth.models import AnonymousUser, User
from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, When, Window
from django.db.models.functions import RowNumber
from django.shortcuts import get_object_or_404

from catalogues.selectors import catalogues_of
from legions.careers.lives import Life, fielded_lives
from legions.models import ChapterRecord, Force, Legion, Titan
from legions.titans.equipment import last_equipment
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


def machines_offered(legion: Legion, *, besides: Collection[str], editing: Force | None = None) -> list[Machine]:
    """For the builder: the Titans with these tags and some others of each class, the most experienced first.

    What they last carried is not looked for in the force that is being edited.
    """
    lives = _fit_to_field(legion, {*besides, *_foremost(legion, besides)})
    carried = last_equipment(legion, lives, apart_from=editing)
    ranked = sorted(lives.items(), key=lambda item: (-item[1].career.crew.experience, -item[1].battles))
    return [
        Machine(tag, life.titan.name, life.titan.kind, _career_line(life), carried.get(tag, ())) for tag, life in ranked
    ]


def machines_of(legion: Legion, among: Collection[str]) -> list[Machine]:
    """The Titans that a force may take, with no careers. Those with tags not in `among` may be left out."""
    return [Machine(tag, life.titan.name, life.titan.kind) for tag, life in _fit_to_field(legion, among).items()]


def _foremost(legion: Legion, besides: Collection[str]) -> Iterable[str]:
    """The tags of a few of each class: those with a record, then the newest. Lines come with any query, so not them."""
    replaced = Titan.objects.filter(replaces=OuterRef("pk"))
    others = legion.titans.filter(~Exists(replaced), retired=False, replaces=None).exclude(tag__in=besides)
    served = Exists(ChapterRecord.objects.filter(titan=OuterRef("pk")))
    order = (Case(When(Q(served) | Q(crew__experience__gt=0), then=0), default=1), "-pk")
    ranked = others.annotate(place=Window(RowNumber(), partition_by=F("kind"), order_by=order))
    return ranked.filter(place__lte=OFFERED_OF_A_CLASS).values_list("tag", flat=True)


def _fit_to_field(legion: Legion, among: Collection[str]) -> dict[str, Life]:
    """Oldest first, each by the tag that forces know it by."""
    titans = list(with_their_lines(titans_of(legion), among))
    lives = fielded_lives(titans)
    tags: dict[Titan, str] = {}
    for titan in sorted(titans, key=lambda titan: titan.pk):
        if titan.replaces_id is None or lives[titan.tag].battles:
            tags.setdefault(lives[titan.tag].titan, titan.tag)
    return {tag: lives[tag] for titan, tag in tags.items() if not (titan.retired or lives[tag].lost)}


def _career_line(life: Life) -> str:
    experience = life.career.crew.experience
    return f"{life.career.level}, {experience} XP" if experience or life.battles else ""
