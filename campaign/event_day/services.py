"""What an organiser does on the day. Each is a short way to events that any campaign has."""

from collections.abc import Collection, Iterator, Sequence
from typing import Literal, NamedTuple

from django.db import transaction

from campaign import journal
from campaign.actions import act_on
from campaign.event_day.board import next_step
from campaign.members import places
from campaign.members.services import add_names
from campaign.models import NAME_LENGTH, Member
from campaign.rounds.services import pair_round
from campaign.selectors import names_in
from rules_core.campaign.event_day import CheckedIn
from rules_core.campaign.events import Event
from rules_core.campaign.fixtures.result_checks import check_unchanged
from rules_core.campaign.fixtures.result_events import Amended, Ruled
from rules_core.campaign.fixtures.table_events import LONGEST_CLUB, ClubNamed
from rules_core.campaign.members.events import Returned
from rules_core.campaign.season import Season
from rules_core.refusal import Refusal
from sitekit.names import folded, player_name, thing_name


class TypedResult(NamedTuple):
    fixture: int
    version: int  # The one that the organiser saw.
    scores: tuple[int, int]


def check_in(*, actor: Member, members: Collection[int], here: bool = True) -> None:
    def compose(season: Season) -> list[Event]:
        return [CheckedIn(each, here) for each in sorted(members) if season.members.named(each).checked_in != here]

    act_on(actor=actor, compose=compose)


def add_players(*, actor: Member, lines: Sequence[str]) -> list[int]:
    """Each line is a name, or "name @ club". Gives the number of everyone named, whether they are new or not."""
    entries = [line.partition(" @ ") for line in lines if line.strip()]
    clubs = {
        folded(player_name(name, longest=NAME_LENGTH)): club and thing_name(club, "A club", longest=LONGEST_CLUB)
        for name, _, club in entries
    }
    add_names(actor=actor, names=[name for name, _, _ in entries], side="")
    named = {number: clubs[folded(name)] for number, name in names_in(actor.campaign).items() if folded(name) in clubs}

    def compose(season: Season) -> list[Event]:
        return [ClubNamed(each, club) for each, club in named.items() if club not in ("", season.members[each].club)]

    act_on(actor=actor, compose=compose)
    return list(named)


def pair(*, actor: Member, number: int, key: str) -> None:
    """Publishes the site's proposal. In a round that is paired already, that seats whoever waits and moves nobody."""
    season = journal.season_now(actor.campaign)
    if len(season.members.present_in(number)) < 2:
        raise Refusal("too_few", "A round needs two players who are here. Check them in first.")
    pair_round(campaign=actor.campaign, actor=actor.account, number=number, key=key)


def seat(*, actor: Member, members: Collection[int], key: str) -> None:
    """Checks in late arrivals, or takes back drop-outs, and finds them a game in the open round.

    Once its results are all in they wait for the next, since a bye would be points for having missed it.
    """

    def arrivals(season: Season) -> Iterator[Event]:
        for member in sorted(members):
            if not season.members.named(member).active:
                yield Returned(member)
            if season.settings.check_in and not season.members[member].checked_in:
                yield CheckedIn(member)

    act_on(actor=actor, compose=arrivals)
    if next_step(season := journal.read_season(actor.campaign)) == "results":
        pair(actor=actor, number=season.schedule.round, key=key)


def drop_out(*, actor: Member, member: int, opponent_gets: Literal["forfeit", "bye", "game"], key: str) -> None:
    """With `game`, the opponent plays whoever has the bye or is waiting."""
    journal.score_waiting_battles(actor.campaign)
    with transaction.atomic():
        walkover = "void" if opponent_gets == "game" else opponent_gets
        places.drop_out(actor=actor, number=member, open_games=walkover, key=f"{key} drop-out")
        if opponent_gets == "game":
            number = journal.read_season(actor.campaign).schedule.round
            pair_round(campaign=actor.campaign, actor=actor.account, number=number, key=key)


def settle(*, actor: Member, result: TypedResult, key: str) -> None:
    """The scores count at once. A battle's log is kept as it is, and they overrule it."""

    def compose(season: Season) -> list[Event]:
        fixture = season.schedule.named(result.fixture)
        if fixture.status == "confirmed" and fixture.scores == result.scores:
            return []
        check_unchanged(fixture, result.version)
        if fixture.claimed == result.scores:
            return [Ruled(fixture.id, "stands", fixture.version)]
        if fixture.engaged:
            return [Ruled(fixture.id, "scores", fixture.version, result.scores)]
        return [Amended(fixture.id, result.scores)]

    act_on(actor=actor, compose=compose, key=f"{key} {result.fixture}")
