"""One pairing with its players and its battle, for the pages and services that deal with it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.http import Http404

from battles.models import Battle
from battles.selectors import current_log
from battles.starting.services import SIDES
from campaign import journal
from campaign.marching import Marching, Opening, opening
from campaign.models import Campaign, Member
from rules_core.campaign.fixtures import Fixture
from rules_core.campaign.lineups import lineup
from rules_core.campaign.season import Season
from rules_core.campaign.wording import faults_in, outcome_of, team_names, title_of
from rules_core.engine.log import Log
from rules_core.private_parts import public_start


@dataclass(frozen=True)
class PairingSheet:
    campaign: Campaign
    season: Season
    fixture: Fixture
    teams: list[list[Member]]

    @property
    def players(self) -> list[Member]:
        return [*self.teams[0], *self.teams[1]]

    @property
    def names(self) -> dict[int, str]:
        return {member.number: member.name for member in self.players}

    @property
    def labels(self) -> dict[str, str]:
        """The teams' names, by their side in the battle."""
        sides = self.fixture.engaged.sides if self.fixture.engaged else SIDES
        return dict(zip(sides, team_names(self.fixture, self.names), strict=True))

    @property
    def title(self) -> str:
        return title_of(self.fixture, self.names)

    @property
    def outcome(self) -> str:
        return outcome_of(self.fixture, self.names)

    @property
    def unbegun(self) -> bool:
        return not self.fixture.begun

    @property
    def limit(self) -> int | None:
        return self.season.settings.limit_in(self.fixture.round)

    @property
    def faults(self) -> list[str]:
        return faults_in(self.fixture.faults, self.names)

    @property
    def can_march(self) -> bool:
        return self.unbegun and all(member.force for member in self.players)

    @cached_property
    def battle(self) -> Battle | None:
        return Battle.objects.get(pk=self.fixture.battle) if self.fixture.battle else None

    def speaker(self, visitor: Member | None) -> int | None:
        """The player whose word the visitor gives. An organiser gives that of a team which has not yet had its say."""
        if visitor and visitor.number in self.fixture.members:
            return visitor.number
        if visitor and visitor.organiser:
            silent = [team for team in self.fixture.yet_to_agree() if self.teams[team]]
            return self.teams[silent[0] if silent else 0][0].number
        return None

    def chosen(self, marching: Marching) -> dict[int, list[str]]:
        """`marching`, with each other player's line-up: what they chose earlier, or else all but their wrecks."""
        rules, usual = self.campaign.game.forces, {}
        for member in self.players:
            if member.force and member.number not in marching:
                units = [unit.id for unit in rules.check(member.force).units]
                usual[member.number] = lineup(self.season, self.fixture, member.number, units)
        return usual | {number: list(units) for number, units in marching.items()}

    def opening(self, options: Mapping[str, Any], marching: Marching, starter: int | None = None) -> Opening:
        """A battle's end reveals its secrets, so a player who has not accepted it is dealt none."""
        fixture, chosen = self.fixture, self.chosen(marching)
        undealt = fixture.challenged if fixture.offer and starter not in fixture.challenged else ()
        return opening(self.season, self.teams, options=options, marching=chosen, limit=self.limit, undealt=undealt)

    def log(self, options: Mapping[str, Any], marching: Marching) -> Log[Any] | None:
        """Of its battle, or of the one that would start now, without secrets. None where there can only be scores."""
        if self.battle:
            return current_log(self.battle)
        if not self.can_march:
            return None
        return Log.start(self.campaign.game, public_start(self.opening(options, marching).start))


def pairing_sheet(campaign: Campaign, fixture_id: int) -> PairingSheet:
    season = journal.season_now(campaign)
    if (fixture := season.schedule.fixtures.get(fixture_id)) is None:
        raise Http404
    members = {member.number: member for member in campaign.members.filter(number__in=fixture.members)}
    return PairingSheet(campaign, season, fixture, [[members[number] for number in team] for team in fixture.teams])
