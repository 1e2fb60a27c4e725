"""The lock on lists. Every way of changing what a player fields comes through here, under the campaign's lock."""

from collections.abc import Collection, Iterable, Iterator

from django.contrib.auth.models import User
from django.utils import timezone

from campaign import journal
from campaign.days import zone_of
from campaign.list_guards.seal import seal_for
from campaign.list_guards.times import time_in_words
from campaign.models import Member
from rules_core.campaign.events import Event
from rules_core.campaign.fixtures.events import Marched
from rules_core.campaign.fixtures.fixture import Fixture
from rules_core.campaign.forces.seal import SEALED
from rules_core.campaign.lists import LockOverridden
from rules_core.campaign.rounds.lineups import lineup
from rules_core.campaign.season import Season
from rules_core.documents import Json
from rules_core.names import listed
from rules_core.refusal import Refusal


def is_locked(season: Season) -> bool:
    return season.lists.locked(timezone.now().timestamp())


def locks_out(season: Season, actor: Member | None) -> bool:
    return is_locked(season) and not (actor and actor.organiser)


def lock_in_words(season: Season, reader: Member) -> str:
    """Empty if no lock is set."""
    if season.lists.lock is None:
        return ""
    when = time_in_words(season.lists.lock, zone_of(reader))
    if not is_locked(season):
        return f"Lists lock on {when}."
    if reader.organiser:
        return f"Lists locked on {when}. You can still change one, and History will say so."
    organisers = reader.campaign.members.filter(organiser=True).values_list("name", flat=True)
    return f"Lists locked on {when}. To change yours, ask {listed(organisers)}."


def note_change(member: Member, actor: User) -> None:
    """Call it before changing a list. After the lock it refuses a player, and tells History of an organiser."""
    campaign = member.campaign
    if is_locked(season := journal.read_season(campaign)):
        journal.record(campaign, _overridden(season, member.number, campaign.members.get(user=actor)), actor=actor)


def list_in(season: Season, fixture: Fixture | None, member: int) -> Json | None:
    return (fixture.forces.get(member) if fixture else None) or season.members[member].force


def changes_lineup(season: Season, fixture: Fixture | None, member: Member, units: Collection[str]) -> bool:
    """Whether these are other units than would march anyway. A member with no list has nothing to change."""
    if (force := list_in(season, fixture, member.number)) is None:
        return False
    whole = [unit.id for unit in member.campaign.game.forces.check(force).units]
    return set(units) != set(lineup(season, fixture, member.number, whole))


def with_lineups_checked(season: Season, actor: Member, events: Iterable[Event]) -> Iterator[Event]:
    """Leaving a unit at home changes a list as much as deleting it does."""
    for event in events:
        yield event
        if not isinstance(event, Marched):
            continue
        number, fixture = event.player or event.member, season.schedule.fixtures.get(event.fixture)
        season.members.named(number)
        if seal_for(season, actor).hides(number) and list_in(season, fixture, number):
            raise Refusal("lists_sealed", f"{SEALED} Each player says who marches for themselves.")
        if is_locked(season) and changes_lineup(
            season, fixture, actor.campaign.members.get(number=number), event.units
        ):
            yield _overridden(season, number, actor)


def _overridden(season: Season, member: int, actor: Member) -> Event:
    if not actor.organiser:
        raise Refusal("lists_locked", lock_in_words(season, actor))
    return LockOverridden(member)
