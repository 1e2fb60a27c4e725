"""Finds the player's own force behind a campaign's copy, and whether it has changed since the copy was taken."""

from contextlib import suppress
from typing import Any, NamedTuple

from campaign.models import Member
from legions.forces.selectors import FORCES_A_PAGE, forces_of, owners_document
from legions.models import Force
from rules_core.campaign.fixtures.fixture import Fixture
from rules_core.crews.honours import ids_written_in
from rules_core.documents import Json
from rules_core.private_parts import HAND, public_part
from rules_core.refusal import Refusal
from rules_core.ruleset import ForceRules


class Original(NamedTuple):
    force: Force
    changed: bool


def original_of(member: Member, fixture: Fixture | None = None) -> Original | None:
    """Of the member's list for this fixture, or else of their entered force. Show it to that member alone."""
    if fixture and member.number in fixture.forces:
        row = member.battle_lists.filter(fixture=fixture.id, source__owner=member.user_id).first()
        if not (row and row.source):
            return None
        copy, sources = fixture.forces[member.number] | row.hand, [row.source]
    elif member.force and member.user_id:
        copy, sources = member.force | member.private, _likely_sources(member)
    else:
        return None
    rules = member.campaign.game.forces
    with suppress(Refusal):  # The campaign's cards cannot read it, so it could not be entered either.
        same = (each for each in sources if _substance(rules, owners_document(each)) == _substance(rules, copy))
        if unchanged := next(same, None):
            return Original(unchanged, changed=False)
        return Original(sources[0], changed=True) if sources else None
    return None


def _likely_sources(member: Member) -> list[Force]:
    """A force may be entered as a bare file, so its source is known by its Titans: the namesake first."""
    units = {*ids_written_in(member.force), *member.enrolments.filter(until=None).values_list("titan__tag", flat=True)}
    for_battles = member.battle_lists.exclude(source=None).values_list("source", flat=True)
    name, spent = member.force.get("name"), set(for_battles)
    forces = forces_of(member.account, ruleset=member.campaign.ruleset)[:FORCES_A_PAGE]
    sharing = [each for each in forces if not units.isdisjoint(ids_written_in(each.document))]
    others = [each for each in sharing if each.pk not in spent]
    return [each for each in sharing if each.name == name][:2] or (others if len(others) == 1 else [])


def _substance(rules: ForceRules[Any], force: Json) -> object:
    """What a battle takes from a force. Its ids and crews are the campaign's own affair."""
    report = rules.check(public_part(force))
    units = [(unit.name, unit.kind, unit.points, unit.group, unit.equipment) for unit in report.units]
    return units, report.facts, report.extras, force.get(HAND) or None
