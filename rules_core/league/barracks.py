"""The crews of a campaign, and what each game did to them."""

from dataclasses import dataclass, field

from rules_core.crews.careers import Career
from rules_core.crews.ladder import LADDER
from rules_core.forces import Identity
from rules_core.league.events import Event
from rules_core.league.fixtures import Fixture


@dataclass
class Veteran:
    """A Titan's time in the campaign."""

    name: str
    kind: str
    career: Career
    battles: int = 0
    kills: int = 0


@dataclass
class Barracks:
    veterans: dict[tuple[int, str], Veteran] = field(default_factory=dict)  # By member and unit.

    def apply(self, number: int, event: Event) -> None:
        """No event concerns crews but their games."""

    def count(self, fixture: Fixture) -> None:
        for member, unit_id, unit in fixture.units():
            if unit.crew is None:
                continue
            # A crew brings its record to its first battle. From then on, the campaign keeps it.
            newcomer = Veteran(unit.name, unit.kind, Career(crew=unit.crew, ladder=LADDER))
            veteran = self.veterans.setdefault((member, unit_id), newcomer)
            veteran.name = unit.name
            veteran.career = veteran.career.after(unit.service)
            veteran.battles += 1
            veteran.kills += sum(earning.victim is not None for earning in unit.earnings)

    def identities(self, member: int) -> dict[str, Identity]:
        """The member's crews as they would take the field now, by unit."""
        return {
            unit: Identity(crew=veteran.career.crew.sheet)
            for (owner, unit), veteran in self.veterans.items()
            if owner == member
        }
