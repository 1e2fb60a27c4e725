"""Reading forces."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import reduce
from operator import or_
from typing import Any
from uuid import UUID

from django.contrib.auth.models import AnonymousUser, User
from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404
from msgspec.structs import replace

from catalogues.models import Catalogue
from legions.careers.lines import line_up_to
from legions.careers.lives import Life
from legions.models import Force, Titan
from legions.titans.selectors import lives_tagged, machines_offered, titans_of
from rules_core.crews.honours import ids_written_in
from rules_core.crews.records import Berth
from rules_core.documents import Json
from rules_core.forces import ForceReport, Identity, Panel
from rules_core.names import counted, listed
from rules_core.refusal import Refusal

FORCES_A_PAGE = 48
MOST_NAMED = 3


def forces_of(user: User | AnonymousUser, *, ruleset: str | None = None, archived: bool = False) -> QuerySet[Force]:
    """The player's forces in use, or else the archived ones, the last changed first."""
    forces = _forces().filter(Q(owner__pk=user.pk), archived=archived).order_by("-changed", "pk")
    return forces if ruleset is None else forces.filter(ruleset=ruleset)


def own_force(user: User | AnonymousUser, force_id: UUID) -> Force:
    return get_object_or_404(_forces(), pk=force_id, owner__pk=user.pk)


def visible_force(user: User | AnonymousUser, force_id: UUID) -> Force:
    """The player's own force, or a shared one, which is for anyone who was given its address."""
    return get_object_or_404(_forces(), Q(owner__pk=user.pk) | Q(shared=True), pk=force_id)


def report_of(force: Force) -> ForceReport:
    return force.game.forces.check(marching_document(force))


def layout_of(force: Force) -> Panel:
    machines = machines_offered(force.legion, besides=set(ids_written_in(force.document)), editing=force)
    return with_rename_hints(force, force.game.forces.layout(owners_document(force), machines))


def with_rename_hints(force: Force, panel: Panel) -> Panel:
    return _with_rename_hints(panel, _other_forces_by_tag(force))


def _other_forces_by_tag(force: Force) -> dict[str, str]:
    """For each Titan, the latest of the legion's other forces that holds it."""
    others = force.legion.forces.exclude(pk=force.pk).order_by("-changed").values_list("name", "document")
    return {tag: name for name, document in reversed(list(others[:FORCES_A_PAGE])) for tag in ids_written_in(document)}


def _with_rename_hints(panel: Panel, elsewhere: Mapping[str, str]) -> Panel:
    if panel.unit and panel.unit in elsewhere:
        hint = f"Also in {elsewhere[panel.unit]}. A new name renames it in every force. For another Titan, add one."
        fields = (replace(field, hint=hint) if field.name == "name" else field for field in panel.fields)
        panel = replace(panel, fields=tuple(fields))
    return replace(panel, panels=tuple(_with_rename_hints(inner, elsewhere) for inner in panel.panels))


def _some_named(forces: QuerySet[Force]) -> str:
    """Such as `Patrol, Vanguard (archived), Rearguard and 2 more`. Empty for none."""
    first = forces.order_by("-changed").values_list("name", "archived")[:MOST_NAMED]
    names = [f"{name} (archived)" if archived else name for name, archived in first]
    more = forces.count() - len(names)
    return listed([*names, f"{more:,} more"] if more else names, "and")


def uses_of_titan(*, titan: Titan, **_: Any) -> Iterator[str]:
    if forces := _some_named(titan.legion.forces.filter(document__icontains=titan.tag)):
        yield f"It is in {forces}. Take it out first."


def uses_of_catalogue(*, catalogue: Catalogue, **_: Any) -> Iterator[str]:
    """Other players' forces are counted and not named, since they may be private."""
    if own := _some_named(catalogue.forces.filter(owner=catalogue.owner_id)):
        yield f"You built {own} from it. Choose other cards there first."
    if others := catalogue.forces.exclude(owner=catalogue.owner_id).count():
        yield f"Other players have built {counted(others, 'force')} from it."


def forces_fielding(titan: Titan) -> list[Force]:
    """The latest of the forces that hold it."""
    tags = _tags_in_forces(titan)
    mentions = reduce(or_, (Q(document__icontains=tag) for tag in tags))
    forces = titan.legion.forces.filter(mentions, archived=False).order_by("-changed")[:FORCES_A_PAGE]
    return [force for force in forces if not tags.isdisjoint(ids_written_in(force.document))]


def berth_of(titan: Titan) -> Berth | None:
    """The Titan's weapons and mounts, taken from the most recently changed force that holds it."""
    tags = _tags_in_forces(titan)
    for force in forces_fielding(titan):
        with suppress(Refusal):  # The force names a card that its catalogue lacks.
            cards = force.game.forces.muster(marching_document(force))
            return next(card.berth for card in cards if card.id in tags)
    return None


def lives_of_force(force: Force) -> dict[str, Life]:
    """By unit id."""
    return lives_tagged(titans_of(force.legion), set(ids_written_in(force.document)))


def marching_document(force: Force) -> Json:
    """The force's JSON, with each Titan's name and career as they stand today."""
    return with_lives(force, lives_of_force(force))


def with_lives(force: Force, lives: Mapping[str, Life]) -> Json:
    """As `marching_document`, for a caller that has the lives already."""
    identities = {tag: Identity(name=life.titan.name, crew=life.career.crew.written) for tag, life in lives.items()}
    return force.legion.game.forces.relabel(force.document, identities)


def owners_document(force: Force) -> Json:
    """The force's JSON with its notes and hand of stratagems. Show it to its owner alone."""
    return {**marching_document(force), **force.private}


def document_seen_by(force: Force, user: User | AnonymousUser) -> Json:
    return owners_document(force) if force.owner_id == user.pk else marching_document(force)


def shared_catalogue(first: Force, second: Force) -> UUID | None:
    """The catalogue that both forces use. If they differ it refuses, or one player's figures would change unseen."""
    if first.catalogue_id != second.catalogue_id:
        one, other = (f"{force.name} uses {force.catalogue or 'the shipped cards'}" for force in (first, second))
        raise Refusal("two_catalogues", f"{one}, but {other}. Open one force and give it the other’s catalogue.")
    return first.catalogue_id


def _tags_in_forces(titan: Titan) -> set[str]:
    """A force may know a replacement by the tag of the first Titan that it stands in for."""
    return {titan.tag, line_up_to(titan)[0].tag}


def _forces() -> QuerySet[Force]:
    return Force.objects.select_related("legion", "stream", "catalogue")
