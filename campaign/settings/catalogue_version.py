"""The cards that a campaign has pinned, and what adopting others would do to its forces."""

from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from msgspec import Struct

from campaign import journal
from campaign.models import Campaign
from catalogues.editions import freeze_shipped, is_shipped
from catalogues.history import saved_as
from catalogues.models import Catalogue, game_of
from catalogues.selectors import cards_of, check_game
from rules_core.campaign.events import CardsAdopted
from rules_core.catalogue.card_changes import differences
from rules_core.force_changes import ForceChange, change_to
from rules_core.refusal import Refusal
from rules_core.ruleset import ForceRules


class MovedForce(Struct, frozen=True):
    player: str
    change: ForceChange


class Adoption(Struct, frozen=True):
    """What adopting would do. Only the forces that would change are listed."""

    edition: str
    version: int | None
    cards: list[str]
    forces: list[MovedForce]


def has_newer_cards(campaign: Campaign) -> bool:
    if campaign.catalogue is None:
        return not is_shipped(campaign.ruleset, campaign.edition_id)
    return campaign.catalogue.edition_id != campaign.edition_id


def preview_adoption(campaign: Campaign, catalogue: Catalogue | None, version: int | None = None) -> Adoption:
    """No `catalogue` means the cards that now ship, and no `version` means the catalogue's newest."""
    edition, version = _edition(campaign, catalogue, version)
    cards = differences(cards_of(campaign.edition_id), cards_of(edition))
    forces = _moved_forces(campaign, game_of(edition).forces)
    return Adoption(edition, version, [f"{card.title}: {card.summary}" for card in cards], forces)


@transaction.atomic
def adopt_cards(*, campaign: Campaign, actor: User, catalogue: Catalogue | None, version: int | None = None) -> None:
    """Battles already started keep their figures. Adopting the same cards again changes nothing."""
    edition, version = _edition(campaign, catalogue, version)
    journal.lock(campaign)
    campaign.refresh_from_db(fields=["edition", "catalogue", "catalogue_version"])
    if (campaign.edition_id, campaign.catalogue, campaign.catalogue_version) == (edition, catalogue, version):
        return
    campaign.edition_id, campaign.catalogue, campaign.catalogue_version = edition, catalogue, version
    campaign.save(update_fields=["edition", "catalogue", "catalogue_version"])
    journal.record(campaign, CardsAdopted(edition, str(catalogue.pk) if catalogue else None, version), actor=actor)


def _edition(campaign: Campaign, catalogue: Catalogue | None, version: int | None) -> tuple[str, int | None]:
    if catalogue is None:
        if version is not None:
            raise Refusal("no_such_version", "Only a club’s catalogue has versions. Name one, or leave out “version”.")
        return freeze_shipped(campaign.ruleset), None
    check_game(catalogue, campaign.ruleset)
    version = catalogue.version if version is None else version
    return saved_as(catalogue, version).edition, version


def _moved_forces(campaign: Campaign, rules: ForceRules[Any]) -> list[MovedForce]:
    return [
        MovedForce(member.name, change)
        for member in campaign.members.all()
        if member.force and (change := change_to(member.force, before=campaign.game.forces, after=rules))
    ]
