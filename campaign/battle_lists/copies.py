"""The copy of a force that a player edits for one battle, so that the force itself stays as it is."""

import re

from django.db import transaction

from campaign import journal
from campaign.battle_lists.services import choose_force
from campaign.fixtures.lineup import under_limit
from campaign.forces.staleness import original_of
from campaign.models import Member
from legions.forces.selectors import owners_document
from legions.forces.services import create_force, set_visibility
from legions.models import NAME_LENGTH, Force
from rules_core.campaign.season import Season
from rules_core.refusal import Refusal


@transaction.atomic
def copy_to_edit(member: Member, fixture_id: int) -> Force:
    """Makes it the battle's list. A second call gives the same copy."""
    journal.lock_places(member)
    season = journal.read_season(member.campaign)
    fixture = season.schedule.named(fixture_id)
    if (original := original_of(member, fixture)) is None:
        raise Refusal("not_yours", "This list is not one of your forces, so it cannot be edited. Pick or build one.")
    source, row = original.force, member.battle_lists.filter(fixture=fixture_id)
    if row.filter(copy=source).exists():
        return source
    suffix = f", round {fixture.round}"
    name = re.sub(r", round \d+$", "", source.name)[: NAME_LENGTH - len(suffix)] + suffix
    limit = season.limit_for(member.number, fixture.paired)
    document = under_limit(source.game, owners_document(source) | {"name": name}, limit)
    copy = create_force(owner=member.account, document=document, legion=source.legion, catalogue=source.catalogue)
    choose_force(member=member, actor=member.account, fixture_id=fixture_id, force=owners_document(copy), source=copy)
    row.update(copy=copy)
    _archive_spent_copies(member, season)
    return copy


def _archive_spent_copies(member: Member, season: Season) -> None:
    """Each is archived once, so one that the player brings back stays."""
    rows = list(member.battle_lists.filter(source__owner=member.user_id).select_related("copy"))
    fought = {each.id for each in season.schedule.fixtures.values() if each.engaged or each.scores}
    entered = original_of(member)
    in_use = {row.source_id for row in rows if row.fixture not in fought} | {entered.force.pk if entered else None}
    for row in rows:
        if row.copy and row.copy.owner_id == member.user_id and row.copy.pk not in in_use:
            set_visibility(force=row.copy, archived=True)
            member.battle_lists.filter(pk=row.pk).update(copy=None)
