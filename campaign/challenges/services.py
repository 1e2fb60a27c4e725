"""Offering a challenge, and answering one."""

from collections.abc import Iterator, Sequence

from django.core.exceptions import PermissionDenied

from campaign import journal
from campaign.actions import write_as
from campaign.fixtures.detail import FixtureDetail
from campaign.fixtures.lineup import marching_force
from campaign.fixtures.lineup_choices import speaks_for
from campaign.fixtures.services import check_challenges_allowed
from campaign.forces.services import force_in
from campaign.models import Member
from rules_core.campaign.events import Event
from rules_core.campaign.fixtures.challenge_cap import worth_in_words
from rules_core.campaign.fixtures.events import Accepted, Declined, Marched, Paired
from rules_core.campaign.season import Season
from rules_core.refusal import Refusal


def offer(
    *, actor: Member, opponent: int, units: Sequence[str] | None, friendly: bool = False, key: str | None = None
) -> int:
    """Gives the id of the challenge, or of the game that these two have yet to begin on the same terms."""
    players = (actor.number, opponent)

    def compose(season: Season) -> Iterator[Event]:
        season.members.named(opponent)
        if (waiting := season.schedule.awaiting(players, friendly=friendly)) is None:
            check_challenges_allowed(season, actor)
            teams = (actor.number,), (opponent,)
            yield Paired(season.schedule.round, teams, extra=True, challenger=actor.number, friendly=friendly)
        yield from _marched(season, actor, waiting.id if waiting else len(season.events) + 1, units)

    if opponent == actor.number:
        raise Refusal("one_player", "You cannot challenge yourself. Choose another player.")
    write_as(actor, compose, key=key)
    schedule = journal.read_season(actor.campaign).schedule
    between = [each for each in schedule.fixtures.values() if set(each.members) == set(players)]
    if not between:
        raise Refusal("key_used", "That was sent before, and has been undone since. Send a new challenge.")
    return (schedule.awaiting(players, friendly=friendly) or between[-1]).id


def worth_of(detail: FixtureDetail) -> str:
    season, fixture = detail.season, detail.fixture
    of_round = season.schedule.in_round(fixture.round)
    return worth_in_words(fixture, of_round, season.settings.challenges_a_round, detail.names)


def answerer(detail: FixtureDetail, actor: Member | None) -> Member | None:
    """The challenged player for whom the actor may answer, if the challenge is open."""
    fixture = detail.fixture
    challenged = (member for member in detail.players if member.number in fixture.challenged)
    spoken_for = (member for member in challenged if speaks_for(actor, member, fixture.members))
    return next(spoken_for, None) if fixture.status == "offered" else None


def accept(*, actor: Member, detail: FixtureDetail, units: Sequence[str] | None, key: str | None = None) -> None:
    """`units` say who marches, unless the battle has begun."""
    if (member := answerer(detail, actor)) is None:
        raise PermissionDenied("Only the player who was challenged may accept.")
    number = detail.fixture.id
    write_as(actor, lambda season: [Accepted(member.number, number), *_marched(season, member, number, units)], key=key)


def decline(*, actor: Member, detail: FixtureDetail, key: str | None = None) -> None:
    """By the challenger, this withdraws it."""
    member = actor if actor.number in detail.fixture.members else answerer(detail, actor)
    if member is None:
        raise PermissionDenied("Only this challenge’s players and the organisers may call it off.")
    write_as(actor, lambda season: [Declined(member.number, detail.fixture.id)], key=key)


def _marched(season: Season, member: Member, fixture_id: int, units: Sequence[str] | None) -> list[Event]:
    fixture = season.schedule.fixtures.get(fixture_id)
    if units is None or (not units and force_in(fixture, member) is None):
        return []
    marching_force(member.campaign.game, season, member, units, fixture)  # Refuses one that could not take the field.
    return [Marched(member.number, fixture_id, tuple(dict.fromkeys(units)))]
