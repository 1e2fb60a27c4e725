"""What members and organisers say to a campaign, each as one of its events."""

from collections.abc import Callable, Iterable, Iterator
from typing import cast

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied

from campaign import journal
from campaign.battle_logs import restore_logs
from campaign.models import Member
from rules_core.campaign.events import Event, MemberEvent, OrganiserEvent
from rules_core.campaign.season import Season


def act(*, actor: Member, events: Iterable[Event], key: str | None = None, reason: str = "") -> range:
    """Records all of the events or none, and gives their numbers."""
    return act_on(actor=actor, compose=lambda season: events, key=key, reason=reason)


def act_on(
    *, actor: Member, compose: Callable[[Season], Iterable[Event]], key: str | None = None, reason: str = ""
) -> range:
    """As `act`, for events that depend on the season as it stands."""

    def permitted(season: Season) -> Iterator[Event]:
        for event in compose(season):
            permit(actor, event)
            yield event

    journal.score_waiting_battles(actor.campaign)
    user = cast(User, actor.user)
    numbers = journal.write(actor.campaign, permitted, actor=user, author=actor.author, key=key, reason=reason)
    restore_logs(actor)
    return numbers


def permit(actor: Member, event: Event) -> None:
    """An organiser may act for any player. The log names who did."""
    if not isinstance(event, OrganiserEvent | MemberEvent):
        raise PermissionDenied("Only the site itself records that.")
    if isinstance(event, MemberEvent):
        permit_for(actor, event.member)
    elif not actor.organiser:
        raise PermissionDenied("Only an organiser may do that.")


def permit_for(actor: Member, member: int) -> None:
    if not actor.organiser and actor.number != member:
        raise PermissionDenied("Only an organiser may act for another player.")
