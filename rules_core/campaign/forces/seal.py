"""Who may see a sealed list. Whatever shows a list, a Titan or a battle of a campaign asks here.

A list is for its owner and the organisers. A battle, with the lists in it, is also for its players once it begins.
"""

from typing import NamedTuple

from rules_core.campaign.events import Event
from rules_core.campaign.fixtures.fixture import Fixture
from rules_core.campaign.season import Season

SEALED = "Lists are sealed until an organiser shows them."
# An event tells of a list if it fills one of these fields, so a new one that names a unit is withheld by default.
_TELLING = ("force", "unit", "units", "crews", "owners", "changes", "losses")


def is_sealed(season: Season) -> bool:
    """For what every reader shares, such as a projection. Ending the campaign shows the lists too, for its prizes."""
    return season.settings.sealed_lists and not (season.lists.shown or season.schedule.finished)


class Seal(NamedTuple):
    """What is kept from one reader. One that is not `on` keeps nothing."""

    on: bool = False
    reader: int | None = None

    def hides(self, member: int | None) -> bool:
        """The member's list, and their Titans' records."""
        return self.on and (member is None or member != self.reader)

    def hides_battle(self, fixture: Fixture | None) -> bool:
        """Who fights in it, and what becomes of them. The scores are never hidden."""
        return self.on and not (fixture and fixture.engaged and self.reader in fixture.members)

    def hides_event(self, event: Event, season: Season) -> bool:
        if not (self.on and any(getattr(event, field, None) for field in _TELLING)):
            return False
        if (member := getattr(event, "member", None)) is not None:
            return self.hides(getattr(event, "player", None) or member)
        return self.hides_battle(season.schedule.fixtures.get(getattr(event, "fixture", 0)))


NO_SEAL = Seal()
