"""Who holds each territory, and which are at stake."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rules_core.campaign.events import Event
from rules_core.campaign.fixtures.fixture import CountedFixture, Fixture
from rules_core.campaign.fixtures.schedule import Schedule
from rules_core.campaign.members.players import Members
from rules_core.campaign.territories.events import Ceded, Staked
from rules_core.names import listed
from rules_core.refusal import Refusal


@dataclass
class Territories:
    names: tuple[str, ...] = ()  # Empty while territories are switched off.
    holders: dict[str, int] = field(default_factory=dict)
    stakes: dict[int, str] = field(default_factory=dict)  # By fixture, fought or not.

    def copy(self) -> "Territories":
        return Territories(self.names, dict(self.holders), dict(self.stakes))

    def held_by(self, member: int) -> list[str]:
        return [name for name in self.names if self.holders.get(name) == member]

    def contested(self, fixtures: Mapping[int, Fixture]) -> dict[str, Fixture]:
        """The territories at stake in fixtures that have no result yet."""
        return {
            name: fixtures[number]
            for number, name in self.stakes.items()
            if name in self.names and number in fixtures and fixtures[number].place is None
        }

    def open_to(self, fixture: Fixture, fixtures: Mapping[int, Fixture]) -> list[str]:
        contested = self.contested(fixtures)
        return [name for name in self.names if contested.get(name, fixture) is fixture and self._within(name, fixture)]

    def check(self, event: Event, members: Members, schedule: Schedule) -> None:
        if not isinstance(event, Staked | Ceded):
            return
        if not self.names:
            raise Refusal("no_territories", "This campaign has no territories. An organiser can switch them on.")
        if event.territory not in (None, *self.names):
            raise Refusal("unknown_territory", f"The map has no “{event.territory}”. Choose {listed(self.names)}.")
        if isinstance(event, Staked):
            self._check_stake(event, schedule.named(event.fixture), schedule.fixtures)
        elif event.member is not None:
            members.named(event.member)

    def apply(self, event: Event) -> None:
        match event:
            case Staked(_, fixture, str(territory)):
                self.stakes[fixture] = territory
            case Staked(_, fixture):
                self.stakes.pop(fixture, None)
            case Ceded(territory, int(member)):
                self.holders[territory] = member
            case Ceded(territory):
                self.holders.pop(territory, None)

    def count(self, fixture: CountedFixture) -> None:
        """After a correction the stake may be in a third player's hands, and then it stays there."""
        name, winner = self.stakes.get(fixture.id, ""), fixture.winner
        if winner is None or fixture.bye or name not in self.names or not self._within(name, fixture):
            return
        if fixture.unscored.issuperset(fixture.teams[winner]):
            return
        if self.holders.get(name) not in fixture.teams[winner]:
            self.holders[name] = fixture.teams[winner][0]

    def redraw(self, names: tuple[str, ...], renamed: Mapping[str, str]) -> None:
        """Takes a new map. A renamed territory keeps its holder and its stake."""
        self.names = names
        moved = {renamed[name]: member for name, member in self.holders.items() if name in renamed}
        changed = {*renamed, *renamed.values()}
        self.holders = {name: member for name, member in self.holders.items() if name not in changed} | moved
        self.stakes = {fixture: renamed.get(name, name) for fixture, name in self.stakes.items()}

    def _within(self, name: str, fixture: Fixture | CountedFixture) -> bool:
        return self.holders.get(name) in (None, *fixture.teams[0], *fixture.teams[1])

    def _check_stake(self, stake: Staked, fixture: Fixture, fixtures: Mapping[int, Fixture]) -> None:
        if fixture.team_of(stake.member) is None:
            raise Refusal("not_your_fixture", "Only a player in this pairing can name its stake.")
        if fixture.place is not None:
            raise Refusal("already_played", "This pairing is settled. An organiser can still award a territory.")
        if fixture.offer:
            raise Refusal("not_accepted", "A territory can be staked on a challenge once it has been accepted.")
        if fixture.begun:
            raise Refusal("already_begun", "The battle has begun, so its stake is fixed. An organiser can award any.")
        if stake.territory not in (None, *self.open_to(fixture, fixtures)):
            cause = f"{stake.territory} is held by a third player, or is at stake in another battle"
            raise Refusal("territory_taken", f"{cause}. Choose one that is unclaimed, yours or your opponent’s.")
