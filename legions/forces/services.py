"""Making and changing forces. Each change is applied to the latest force, under its legion's lock, and logged."""

import re
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.shortcuts import get_object_or_404

from catalogues.models import Catalogue
from catalogues.selectors import check_game
from eventlog.store import erase_texts_of_stream, open_stream, sent_with
from legions.forces import history
from legions.forces.enlist import enlist
from legions.forces.selectors import document_seen_by, marching_document, owners_document
from legions.limits import FORCE_KB, check_force_size, check_growth
from legions.models import NAME_LENGTH, Force, Legion, Titan, new_tag
from legions.titans.selectors import lives_tagged, machines_offered, titans_of, with_their_lines
from legions.titans.services import checked_name, create_legion, lock
from rules_core.crews.honours import ids_written_in
from rules_core.crews.records import WrittenCrew
from rules_core.documents import Json, check_storable
from rules_core.forces import Identity
from rules_core.names import listed
from rules_core.private_parts import NOTES, private_part, public_part
from rules_core.refusal import Refusal
from rules_core.registry import ruleset_named
from rules_core.sizes import check_size
from sitekit.names import visible


class Stale(Refusal):
    """The force has changed since the version that this change was meant for."""

    def __init__(self) -> None:
        super().__init__(
            "stale", "The force was changed elsewhere, so this was not saved. Look at it as it is now and try again."
        )


@transaction.atomic
def create_force(
    *, owner: User, document: Json, legion: Legion | None = None, catalogue: Catalogue | None = None
) -> Force:
    """An illegal force saves, with its faults. With no `legion` it joins the player's first for its game."""
    check_storable(document, "The force")
    check_force_size(document)
    force = _create(owner, document, legion, catalogue)
    check_force_size(force.document | force.private)  # With its Titans' tags and crews, as it will be downloaded.
    return force


@transaction.atomic
def _create(owner: User, document: Json, legion: Legion | None, catalogue: Catalogue | None) -> Force:
    legion = legion or _first_legion(owner, ruleset_named(document.get("ruleset")).id)
    if legion.owner_id != owner.pk:
        raise Refusal("not_your_legion", "That legion is another player's. Choose one of your own.")
    check_game(catalogue, legion.ruleset)
    lock(legion)
    stream = open_stream(kind=history.STREAM_KIND)
    force = Force(owner=owner, legion=legion, ruleset=legion.ruleset, catalogue=catalogue, stream=stream)
    _save(force, document, imported=True)
    history.record(force, "force.created", "Formed the force", key=None)
    return force


@transaction.atomic
def edit_force(*, force: Force, edit: Json, key: str | None = None, seen: int | None = None) -> Force:
    """Applies an edit that the builder offered. A repeated `key` adds nothing; `seen` is its intended version."""
    check_storable(edit, "The edit")
    check_size(edit, "The edit", most_kb=FORCE_KB)
    force = latest(force)
    if not _is_new_change(force, key, seen):
        return force
    before = owners_document(force)
    # An edit may name any Titan of the legion, whether or not the builder offers it.
    tags = {*ids_written_in(before), *re.findall(r"\w+", str(edit.get("value"))[:100])}
    edited = force.game.forces.edit(before, edit, machines_offered(force.legion, besides=tags, editing=force), new_tag)
    if edited.force != before:
        check_growth(before, edited.force)
        titans = with_their_lines(titans_of(force.legion), {*tags, *ids_written_in(edited.force)})
        names = set(titans.values_list("tag", "name"))
        _save(force, edited.force, imported=False)
        former_names = dict(names - set(titans.values_list("tag", "name")))
        history.record(force, "force.edited", edited.summary, key, former_names=former_names)
    return force


@transaction.atomic
def replace_force(*, force: Force, document: Json, key: str | None = None, seen: int | None = None) -> Force:
    """Puts a whole new document in the force's place. Its Titans keep the names and crews that their legion has."""
    check_storable(document, "The force")
    check_force_size(document)
    force = latest(force)
    if not _is_new_change(force, key, seen):
        return force
    _save(force, document, imported=True)
    check_force_size(force.document | force.private)
    history.record(force, "force.replaced", "Replaced the whole force", key)
    return force


@transaction.atomic
def write_notes(*, force: Force, notes: str, key: str | None = None) -> Force:
    """Empty notes remove them."""
    check_storable({NOTES: notes}, "The notes")
    force = latest(force)
    if _is_new_change(force, key, seen=None) and notes != (force.private.get(NOTES) or ""):
        before = owners_document(force)
        after = {name: part for name, part in before.items() if name != NOTES} | ({NOTES: notes} if notes else {})
        check_growth(before, after)
        _save(force, after, imported=False)
        history.record(force, "force.edited", "Changed the notes" if notes else "Removed the notes", key)
    return force


@transaction.atomic
def undo_change(*, force: Force, key: str | None = None, seen: int | None = None) -> Force:
    """Reverses the last change that still stands. Titans that it added to the legion stay there."""
    force = latest(force)
    if not _is_new_change(force, key, seen):
        return force
    change = history.undoable(force)
    if change is None:
        raise Refusal("nothing_to_undo", "There is nothing to undo: the force is as it was first formed.")
    kept = []
    if former_names := history.former_names(force, change.number):
        for titan, given in _names_in(force, _version(force, change.number)):
            if titan.tag in former_names and titan.name == given:
                force.legion.titans.filter(pk=titan.pk).update(name=former_names[titan.tag])
            elif titan.tag in former_names:
                kept.append(f"{titan.name} keeps the name that it was given since")
    former_catalogue, kept_cards = _go_back(force, change.number - 1)
    summary = _with_exceptions(f"Undid: {change.summary}", [*kept, *kept_cards])
    history.record(force, "force.undone", summary, key, undid=change.number, former_catalogue=former_catalogue)
    return force


@transaction.atomic
def restore_force(*, force: Force, version: int, key: str | None = None) -> Force:
    """Goes back to an earlier version, as a new change. Titans keep the names and crews that they have today."""
    force = latest(force)
    if _is_new_change(force, key, seen=None):
        former_catalogue, kept_cards = _go_back(force, version)
        names = _names_in(force, _version(force, version))
        kept = [f"{then} is still called {titan.name}" for titan, then in names if titan.name != then]
        summary = _with_exceptions(f"Went back to version {version}", [*kept, *kept_cards])
        history.record(force, "force.restored", summary, key, former_catalogue=former_catalogue)
    return force


def _go_back(force: Force, version: int) -> tuple[str | None, list[str]]:
    """Takes that version's list and cards. Gives the catalogue that it left, if any, and what it could not restore."""
    document, now, then = _version(force, version), str(force.catalogue_id or ""), history.catalogue_at(force, version)
    catalogue = Catalogue.objects.filter(pk=then).first() if then else None
    deleted = bool(then) and catalogue is None
    if not deleted:
        force.catalogue = catalogue
    _save(force, document, imported=True)
    return None if deleted or then == now else now, ["the catalogue that it had is deleted"] if deleted else []


def _names_in(force: Force, document: Json) -> list[tuple[Titan, str]]:
    """The legion's Titans in one version of the force, each with the name that it had there."""
    names = {unit.id: unit.name for unit in force.game.forces.check(document).units}
    lives = lives_tagged(titans_of(force.legion), set(names))
    return [(lives[tag].titan, name) for tag, name in names.items() if tag in lives]


def _with_exceptions(summary: str, exceptions: list[str]) -> str:
    return f"{summary}, but {listed(exceptions, 'and')}" if exceptions else summary


@transaction.atomic
def delete_force(*, force: Force) -> None:
    """Its Titans stay. Battles, invitations and campaigns hold copies of it, so nothing rests on it."""
    lock(force.legion)
    erase_texts_of_stream(force.stream_id)
    Force.objects.filter(pk=force.pk).delete()


def clone_force(*, force: Force, owner: User) -> Force:
    """A player's own copy fields the same Titans. Anyone else's gets Titans of their own, with new crews."""
    suffix = " (copy)"
    document = document_seen_by(force, owner) | {"name": force.name[: NAME_LENGTH - len(suffix)] + suffix}
    if force.owner_id == owner.pk:
        return _create(owner, document, force.legion, force.catalogue)
    tags = force.legion.titans.filter(tag__in=set(ids_written_in(document))).values_list("tag", flat=True)
    recruits = {tag: Identity(crew=WrittenCrew()) for tag in tags}
    return _create(owner, force.game.forces.relabel(document, recruits), None, force.catalogue)


def set_visibility(*, force: Force, shared: bool | None = None, archived: bool | None = None) -> Force:
    """Shares or archives the force, which is no change to the list itself. None leaves a value as it is."""
    given = {name: value for name, value in {"shared": shared, "archived": archived}.items() if value is not None}
    for name, value in given.items():
        setattr(force, name, value)
    Force.objects.filter(pk=force.pk).update(**given)
    return force


def latest(force: Force) -> Force:
    """The force read afresh, and safe from other changes until the transaction ends."""
    lock(force.legion)
    return get_object_or_404(Force.objects.select_related("legion", "stream", "catalogue"), pk=force.pk)


def _is_new_change(force: Force, key: str | None, seen: int | None) -> bool:
    """False for one that was sent before. A new one is refused if it was meant for an older version."""
    if key and sent_with(force.stream_id, key):
        return False
    if seen is not None and seen != force.stream.head:
        raise Stale
    return True


def _version(force: Force, number: int) -> Json:
    document = history.document_at(force, number)
    if document is None:
        raise Refusal("no_such_version", f"The force has no version {number}. Choose one from its history.")
    return document


def _first_legion(owner: User, ruleset: str) -> Legion:
    User.objects.select_for_update(no_key=True).get(pk=owner.pk)  # Or two first forces would found a legion each.
    oldest = Legion.objects.filter(owner=owner, ruleset=ruleset).order_by("created").first()
    return oldest or create_legion(owner=owner, name=f"{owner.username}’s legion"[:NAME_LENGTH], ruleset=ruleset)


def _save(force: Force, document: Json, *, imported: bool) -> None:
    game = ruleset_named(document.get("ruleset"))
    if game.id != force.ruleset:
        raise Refusal(
            "other_game",
            f"This force is for {game.name}, but {force.legion.name} plays {force.game.name}. Choose another legion.",
        )
    whole = enlist(force.legion, document, rules=force.game.forces, imported=imported)
    force.document, force.private = public_part(whole), private_part(whole)
    report = force.game.forces.check(whole)
    force.name = checked_name(visible(report.name) or "Unnamed force", "A force")
    force.points, force.legal = report.points, report.legal
    force.save()


@transaction.atomic
def choose_catalogue(*, force: Force, catalogue: Catalogue | None) -> Force:
    """Builds the force from a club's catalogue, at its newest version, or with None from the shipped one."""
    check_game(catalogue, force.ruleset)
    force = latest(force)
    if force.catalogue != catalogue:
        former, force.catalogue = str(force.catalogue_id or ""), catalogue
        force.document = marching_document(force)  # So that History has today's names.
        report = force.game.forces.check(force.document | force.private)
        force.points, force.legal = report.points, report.legal
        force.save()
        summary = f"Changed to the catalogue {catalogue}" if catalogue else "Changed to the shipped cards"
        history.record(force, "force.edited", summary, key=None, former_catalogue=former)
    return force


def reprice_forces(*, catalogue: Catalogue, **_: Any) -> None:
    """Keeps the totals that lists show in step with a catalogue's newest version."""
    for force in catalogue.forces.select_for_update(no_key=True):
        report = catalogue.game.forces.check(force.document | force.private)
        Force.objects.filter(pk=force.pk).update(points=report.points, legal=report.legal)
