"""Looks up the names that an event needs for its line in History. The wording is on each event's class."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from rules_core.campaign.crews.events import Enlisted
from rules_core.campaign.events import Event, Retracted
from rules_core.campaign.fixtures.events import Engaged, Paired
from rules_core.campaign.fixtures.list_events import ForceChosen
from rules_core.campaign.fixtures.result_events import Counted
from rules_core.campaign.fixtures.wording import Names, team_names, title_of
from rules_core.campaign.forces.seal import NO_SEAL, Seal
from rules_core.campaign.members.events import ForceEntered
from rules_core.campaign.season import Season

_DISCREET = (ForceEntered, ForceChosen, Enlisted)  # They hold a list, but their words tell nothing of it.


@dataclass(frozen=True)
class Narrator:
    season: Season
    names: Names
    accounts: Mapping[int | None, str] = field(default_factory=dict)  # Usernames, by user id.
    number: int | None = None  # The number of the event being told, if it is in the log yet.
    seal: Seal = NO_SEAL

    def words(self, event: Event, number: int | None = None) -> str:
        if self.seal.hides_event(event, self.season) and not isinstance(event, _DISCREET):
            if not isinstance(event, Engaged):
                return "This is sealed until the lists are shown."
            event = Engaged(event.fixture, event.battle, event.sides)  # Without the lists' faults.
        return event.words(replace(self, number=number))

    def player(self, member: int | None) -> str:
        return self.names.get(member or 0, "nobody")

    def account(self, user_id: int | None) -> str | None:
        """None if the account has been deleted."""
        return self.accounts.get(user_id)

    def titan(self, member: int, unit: str) -> str:
        """Its name at the time of the event, though it may have been replaced since."""
        return self.season.barracks.name_at(member, unit, self.number or len(self.season.events) + 1)

    def fate(self, fate_id: str) -> str:
        return self.season.barracks.fates()[fate_id].label

    def pairing(self, fixture_or_battle: int | str) -> str:
        """As in "Ada v Bo", given the id of a fixture or of its battle."""
        schedule, key = self.season.schedule, fixture_or_battle
        fixture = schedule.fixtures.get(key) if isinstance(key, int) else schedule.by_battle.get(key)
        return title_of(fixture, self.names) if fixture else "a pairing since undone"

    def team(self, fixture_id: int, team: int) -> str:
        fixture = self.season.schedule.fixtures.get(fixture_id)
        return team_names(fixture, self.names)[team] if fixture else "one team"

    def is_challenger(self, fixture_id: int, member: int) -> bool:
        fixture = self.season.schedule.fixtures.get(fixture_id)
        return fixture is not None and member not in fixture.challenged

    def event(self, number: int) -> Event | None:
        return self.season.events[number - 1] if 0 < number <= len(self.season.events) else None

    def fixture_of(self, number: int) -> int | None:
        """The id of the fixture that this event is about, if any."""
        match event := self.event(number):
            case Paired():
                return number
            case Counted(battle):
                fixture = self.season.schedule.by_battle.get(battle)
                return fixture.id if fixture else None
            case Retracted(events):
                return self.fixture_of(events[0])
        return getattr(event, "fixture", None)
