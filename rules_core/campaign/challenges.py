"""A challenge is an offer: a pairing made by one of its players, which counts only once the other accepts it.

It may be fought and reported meanwhile. The challenged player accepts by saying so, or by agreeing with its result.
Silence never accepts one.
"""

from rules_core.campaign.events import Event, MemberEvent
from rules_core.campaign.fixtures import Fixture, Paired
from rules_core.campaign.members import Members
from rules_core.refusal import Refusal


class Accepted(MemberEvent, frozen=True, tag="accepted"):
    """The challenged player takes up a challenge, which is a pairing like any other from then on."""

    fixture: int


class Declined(MemberEvent, frozen=True, tag="declined"):
    """The challenged player turns a challenge down, or the challenger withdraws it before it is fought."""

    fixture: int


def check_offer(paired: Paired, members: Members) -> None:
    players = paired.teams[0] + paired.teams[1]
    if paired.challenger not in players or not (paired.teams[1] and paired.extra):
        raise Refusal("bad_challenge", "A challenge is an “extra” pairing of two teams, with its “challenger” in one.")
    check_active(players, members)


def check_active(players: tuple[int, ...], members: Members) -> None:
    if not all(members.named(player).active for player in players):
        raise Refusal("withdrawn", "One of those players has withdrawn, or does not play. They must return first.")


def check_answer(fixture: Fixture, event: Event, members: Members, *, finished: bool) -> None:
    """Refuses what a player cannot say of a challenge, whether as an answer or about its battle."""
    if fixture.status == "declined":
        raise Refusal("declined", "This challenge was declined or withdrawn. Send a new one.")
    if fixture.status == "offered" and not isinstance(event, Declined):
        if finished:
            raise Refusal("finished", "The campaign ended before this challenge was accepted.")
        check_active(fixture.members, members)
    if not isinstance(event, Accepted | Declined):
        return
    if fixture.team_of(event.member) is None:
        raise Refusal("not_your_fixture", "Only a player in this challenge can answer it.")
    if fixture.status != "offered":
        raise Refusal("not_offered", "This pairing is not a challenge that awaits an answer.")
    if event.member in fixture.challenged:
        return
    if isinstance(event, Accepted):
        raise Refusal("own_challenge", "Only the player who was challenged can accept.")
    if fixture.begun:  # Or the challenger would withdraw each one that they lost.
        raise Refusal("already_begun", "This challenge has been fought, so only your opponent can turn it down.")


def note_answer(fixture: Fixture, event: Event) -> None:
    """Settles an open offer, if the event that has just been applied to it is an answer."""
    if fixture.offer != "offered":
        return
    if isinstance(event, Declined):
        fixture.offer = "declined"
    elif isinstance(event, Accepted) or fixture.team_of(fixture.challenged[0]) in fixture.agreed:
        fixture.offer = None
