"""What makes a sample a narrative campaign: its information page, map, chapters, absences and team battles."""

from collections.abc import Iterator, Mapping
from datetime import timedelta

from django.utils import timezone
from msgspec import Struct

from campaign import actions
from campaign.information.services import Writing, write_information
from campaign.models import Member
from campaign.rounds.services import pair_teams
from campaign.war.services import write_chapter
from rules_core.campaign.events import Event
from rules_core.campaign.fixtures.events import Paired
from rules_core.campaign.information import Dates, DatesSet
from rules_core.campaign.members.events import Away
from rules_core.campaign.territories.events import CededToSide, EffectsSet, MapDrawn, MapRulesSet
from rules_core.campaign.territories.map import Effects
from titanledger.demo.posts import Post

DAYS_TO_THE_OPEN_ROUND = 3


class Territory(Struct, frozen=True, forbid_unknown_fields=True):
    home: str = ""  # The side that starts with it.
    effects: Effects | None = None


class Chapter(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    first_round: int
    briefing: str
    weight: int = 1


class TeamBattle(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    round: int
    teams: tuple[tuple[str, ...], tuple[str, ...]]


class Story(Struct, frozen=True, forbid_unknown_fields=True):
    rounds: int  # In all, with those yet to be fought.
    information: str
    land: int  # The seed of the map.
    territories: dict[str, Territory]
    chapters: tuple[Chapter, ...]
    away: dict[str, int] = {}  # By player, the round that they miss.
    team_battles: tuple[TeamBattle, ...] = ()
    posts: tuple[Post, ...] = ()


def set_the_scene(story: Story, host: Member, members: Mapping[str, Member], *, fought: int) -> None:
    """It meets weekly, and has had `fought` of its evenings by today."""
    start = timezone.localdate() + timedelta(days=DAYS_TO_THE_OPEN_ROUND, weeks=-fought)
    absences = (Away(members[name].number, number) for name, number in story.away.items())
    actions.act(actor=host, events=[DatesSet(Dates(start=start.isoformat())), *_map(story), *absences])
    write_information(actor=host, writing=Writing(text=story.information))
    for each in story.chapters:
        write_chapter(
            organiser=host,
            chapter=None,
            name=each.name,
            first_round=each.first_round,
            weight=each.weight,
            briefing=each.briefing,
            key=each.name,
        )


def _map(story: Story) -> Iterator[Event]:
    yield MapDrawn(story.land)
    yield MapRulesSet(control="sides", bordering=True)
    for name, territory in story.territories.items():
        if territory.home:
            yield CededToSide(name, territory.home)
        if territory.effects:
            yield EffectsSet(name, territory.effects)


def pair_team_battles(story: Story, host: Member, members: Mapping[str, Member], *, number: int) -> None:
    for battle in story.team_battles:
        if battle.round == number:
            home, away = (tuple(members[name].number for name in team) for team in battle.teams)
            paired = Paired(number, (home, away), name=battle.name)
            pair_teams(campaign=host.campaign, actor=host.account, paired=paired)
