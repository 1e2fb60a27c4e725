"""Saving a mission and its picture. A mission is a card, so each save is a version of its catalogue."""

from hashlib import sha256
from typing import Any

import msgspec
from django.contrib.auth.models import User
from django.db import transaction
from msgspec.structs import asdict, replace

from catalogues.missions import selectors
from catalogues.models import Catalogue, MissionPicture
from catalogues.services import create_catalogue, lock, save_cards
from rules_core.catalogue.cards import PROVENANCE, label_of
from rules_core.missions.card import Mission
from rules_core.missions.library import KIND
from rules_core.names import listed
from rules_core.refusal import Refusal
from rules_core.ruleset import Ruleset
from sitekit.pictures import reencoded

FIRST_CATALOGUE = "Club missions"
MOST_DRAFT_PICTURES = 5


class ChangedMeanwhile(Refusal):
    def __init__(self, fields: list[str]) -> None:
        parts = listed((label_of(field).lower() for field in fields), "and")
        cure = "Yours is not saved yet. Save again to replace that change, which stays in the History."
        super().__init__("changed_meanwhile", f"This mission’s {parts} changed while you were editing. {cure}")


@transaction.atomic
def add_mission(*, actor: User, ruleset: str, catalogue: Catalogue | None, mission: Mission) -> Catalogue:
    """With no `catalogue`, it goes in the player's first, which is started if need be. A blank's name fills that in."""
    if catalogue is None:
        User.objects.select_for_update(no_key=True).get(pk=actor.pk)  # Or a double tap would start two.
        catalogue = selectors.catalogues_kept_by(actor, ruleset).first()
        catalogue = catalogue or create_catalogue(owner=actor, name=FIRST_CATALOGUE, ruleset=ruleset)
    lock(catalogue)
    check_name(catalogue.game, mission)
    _save(catalogue, actor, asdict(mission))
    return catalogue


def check_name(game: Ruleset[Any], mission: Mission) -> None:
    """The same mission may be sent twice."""
    held = game.forces.missions().find(mission.name)
    if held and not held.unfilled and _changes(held, replace(mission, name=held.name)):
        cure = "Bring it back" if held.retired else "Edit that one"
        raise Refusal("card_exists", f"There is a mission “{held.name}” already. {cure}, or use another name.")


@transaction.atomic
def change_mission(*, catalogue: Catalogue, actor: User, shown: Mission, typed: Mission, known: Mission) -> None:
    """Saves the fields in which `typed` differs from what the form had `shown`, and leaves the others as they are.

    `known` is the newest card that the editor has been told of. A field that has changed since then is not replaced.
    """
    lock(catalogue)
    held = selectors.mission_in(catalogue.game, known.name)
    changes, theirs = _changes(shown, typed), _changes(known, held)
    if crossed := [field for field, value in changes.items() if theirs.get(field, value) != value]:
        raise ChangedMeanwhile(crossed)
    _save(catalogue, actor, changes | {"name": held.name})


def _changes(before: Mission, after: Mission) -> dict[str, Any]:
    fields = asdict(after).items()
    return {name: value for name, value in fields if name not in PROVENANCE and value != getattr(before, name)}


def _save(catalogue: Catalogue, actor: User, fields: dict[str, Any]) -> None:
    save_cards(catalogue=catalogue, actor=actor, cards={KIND: [msgspec.json.decode(msgspec.json.encode(fields))]})
    if draft := MissionPicture.objects.filter(pk=fields.get("picture"), draft=True).first():
        # Inserted afresh, since the allowance counts the inserts of requests that succeed.
        MissionPicture.objects.filter(pk=draft.pk).delete()
        MissionPicture.objects.create(pk=draft.pk, owner_id=draft.owner_id, jpeg=bytes(draft.jpeg), draft=False)


def store_picture(*, owner: User, upload: bytes, draft: bool) -> str:
    """Gives the name by which a card shows it. A `draft` waits for its form to be saved, and only the last few do."""
    jpeg = reencoded(upload)
    name = sha256(f"{owner.pk} ".encode() + jpeg).hexdigest()[:32]
    with transaction.atomic():
        if not draft:
            MissionPicture.objects.filter(pk=name, draft=True).delete()
        MissionPicture.objects.get_or_create(pk=name, defaults={"owner": owner, "jpeg": jpeg, "draft": draft})
        drafts = MissionPicture.objects.filter(owner=owner, draft=True).order_by("-added")
        if stale := list(drafts.values_list("pk", flat=True)[MOST_DRAFT_PICTURES:]):
            drafts.filter(pk__in=stale).delete()
    return name
