"""Every player's list as one reader may see it, for the Lists page and the API."""

from typing import Literal

from msgspec import Struct

from campaign.list_guards.lock import is_locked
from campaign.list_guards.seal import seal_for
from campaign.models import Campaign, Member
from campaign.selectors import names_in
from rules_core.campaign.forces.checks import checked_list
from rules_core.campaign.forces.seal import is_sealed
from rules_core.campaign.season import Season
from rules_core.forces import ForceReport


class PlayersList(Struct, frozen=True):
    """Of a list that is `sealed` from the reader, they learn only that it has been entered."""

    member: int
    player: str
    status: Literal["missing", "faulty", "good", "sealed"]
    faults: tuple[str, ...] = ()
    report: ForceReport | None = None


class ListRoll(Struct, frozen=True, kw_only=True):
    """`lock` is in Unix seconds. `lists` are those of the members who play, by name."""

    floor: int | None
    limit: int | None
    lock: int | None
    locked: bool
    sealed: bool
    lists: list[PlayersList]

    def having(self, status: str) -> list[PlayersList]:
        return [each for each in self.lists if each.status == status]


def roll_of(campaign: Campaign, season: Season, reader: Member | None) -> ListRoll:
    seal, rules, playing = seal_for(season, reader), campaign.game.forces, set(season.members.active())

    def line(number: int, name: str) -> PlayersList:
        if seal.hides(number) and season.members[number].force:
            return PlayersList(number, name, "sealed")
        checked = checked_list(season, rules, number)
        return PlayersList(number, name, checked.verdict, checked.faults, checked.report)

    return ListRoll(
        floor=season.settings.floor,
        limit=season.settings.limit_in(season.schedule.round),
        lock=season.lists.lock,
        locked=is_locked(season),
        sealed=is_sealed(season),
        lists=[line(number, name) for number, name in names_in(campaign).items() if number in playing],
    )
