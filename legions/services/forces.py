"""Making and changing forces. Each change is applied to the latest force, under its legion's lock, and logged."""

from django.contrib.auth.models import User
from django.db import transaction

from eventlog.store import open_stream
from legions import history
from legions.models import NAME_LENGTH, Force, Legion, new_tag
from legions.selectors import machines_of, marching_document
from legions.services.enlisting import enlist
from legions.services.titans import checked_name, create_legion, lock
from rules_core.documents import Json, check_storable
from rules_core.refusal import Refusal
from rules_core.registry import ruleset_named


class Stale(Refusal):
    """A change that was meant for a force as it no longer is."""

    def __init__(self) -> None:
        super().__init__(
            "stale", "The force was changed elsewhere, so this was not saved. Look at it as it is now and try again."
        )


@transaction.atomic
def create_force(*, owner: User, document: Json, legion: Legion | None = None) -> Force:
    """An illegal force saves, with its faults. With no `legion` it joins the player's first for its game."""
    check_storable(document, "The force")
    legion = legion or _first_legion(owner, ruleset_named(document.get("ruleset")).id)
    if legion.owner_id != owner.pk:
        raise Refusal("not_your_legion", "That legion is another player's. Choose one of your own.")
    lock(legion)
    force = Force(owner=owner, legion=legion, ruleset=legion.ruleset, stream=open_stream(kind=history.STREAM_KIND))
    _save(force, document, imported=True)
    history.record(force, "force.created", "Formed the force", key=None)
    return force


@transaction.atomic
def edit_force(*, force: Force, edit: Json, key: str | None = None, seen: int | None = None) -> Force:
    """Applies an edit that the builder offered. A repeated `key` adds nothing; `seen` is the version it is meant for."""
    check_storable(edit, "The edit")
    force = latest(force)
    if history.already_sent(force, key):
        return force
    _refuse_if_stale(force, seen)
    before = marching_document(force)
    edited = force.game.forces.edit(before, edit, machines_of(force.legion), new_tag)
    if edited.force != before:
        _save(force, edited.force, imported=False)
        history.record(force, "force.edited", edited.summary, key)
    return force


@transaction.atomic
def replace_force(*, force: Force, document: Json, key: str | None = None, seen: int | None = None) -> Force:
    """Puts a whole new document in the force's place. Its Titans keep the names and crews that their legion has."""
    check_storable(document, "The force")
    force = latest(force)
    if history.already_sent(force, key):
        return force
    _refuse_if_stale(force, seen)
    _save(force, document, imported=True)
    history.record(force, "force.replaced", "Replaced the whole force", key)
    return force


def latest(force: Force) -> Force:
    """The force read afresh, and safe from other changes until the transaction ends."""
    lock(force.legion)
    return Force.objects.select_related("legion", "stream").get(pk=force.pk)


def _refuse_if_stale(force: Force, seen: int | None) -> None:
    if seen is not None and seen != force.stream.head:
        raise Stale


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
    force.document = enlist(force.legion, document, imported=imported)
    report = game.forces.check(force.document)
    force.name = checked_name(report.name.strip() or "Unnamed force", "A force")
    force.points, force.legal = report.points, report.legal
    force.save()
