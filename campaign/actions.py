"""How a member adds to a campaign's log: who may send which event, and what happens before and after the write."""

from collections.abc import Callable, Iterable, Iterator

from django.core.exceptions import PermissionDenied

from campaign import journal
from campaign.ballot_box import count_and_empty
from campaign.battle_logs import restore_logs
from campaign.days import with_day
from campaign.list_guards.lock import with_lineups_checked
from campaign.models import Member
from campaign.round_dates import check_dates
from campaign.timetables import check_timing
from rules_core.campaign.events import Event, Finished, MemberEvent, OrganiserEvent
from rules_core.campaign.information import DatesSet
from rules_core.campaign.missions import MissionChosen
from rules_core.campaign.season import Season
from rules_core.engine.mission_choice import check_card


def act(
    *, actor: Member, events: Iterable[Event], key: str | None = None, reason: str = "", texts: journal.Texts = None
) -> range:
    """Records all of the events or none, if the actor may send them, and gives their numbers."""
    return act_on(actor=actor, compose=lambda season: events, key=key, reason=reason, texts=texts)


def act_on(
    *,
    actor: Member,
    compose: Callable[[Season], Iterable[Event]],
    key: str | None = None,
    reason: str = "",
    texts: journal.Texts = None,
) -> range:
    """Like `act`, but `compose` makes the events from the season as it stands, under the campaign's lock."""

    def permitted(season: Season) -> Iterator[Event]:
        for event in compose(season):
            permit(actor, event)
            check_timing(event, season.timetable, actor)
            if isinstance(event, Finished):
                yield from count_and_empty(actor.campaign, season)
            yield with_day(event, season, actor)

    numbers = write_as(actor, permitted, key=key, reason=reason, texts=texts)
    restore_logs(actor)
    return numbers


def write_as(
    actor: Member,
    compose: Callable[[Season], Iterable[Event]],
    *,
    key: str | None,
    reason: str = "",
    texts: journal.Texts = None,
) -> range:
    """For a service that has made its own check of permission, and writes events that a member could not send."""
    journal.score_waiting_battles(actor.campaign)
    return journal.write(
        actor.campaign,
        lambda season: with_lineups_checked(season, actor, compose(season)),
        actor=actor.account,
        author=actor.author,
        key=key,
        reason=reason,
        texts=texts,
    )


def permit(actor: Member, event: Event) -> None:
    """An organiser may act for any player. The log names who did."""
    if not isinstance(event, OrganiserEvent | MemberEvent):
        raise PermissionDenied("Only the site itself records that.")
    if isinstance(event, MemberEvent):
        permit_for(actor, event.member)
    elif not actor.organiser:
        raise PermissionDenied("Only an organiser may do that.")
    if isinstance(event, MissionChosen) and event.mission:  # A season cannot check it, as it knows no game.
        check_card(actor.campaign.game, event.mission)
    if isinstance(event, DatesSet):  # Nor has it a calendar.
        check_dates(event.dates)


def permit_for(actor: Member, member: int) -> None:
    if not actor.organiser and actor.number != member:
        raise PermissionDenied("Only an organiser may act for another player.")
