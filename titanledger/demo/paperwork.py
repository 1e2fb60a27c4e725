"""What the sample's players do between battles."""

from collections.abc import Callable, Iterator
from random import Random

from rules_core.campaign.armoury.events import Repaired, Replaced
from rules_core.campaign.crews.events import HonourPicked, HonourRolled, NewHalfTaken
from rules_core.campaign.events import Event
from rules_core.campaign.season import Season
from rules_core.campaign.territories.events import Staked
from rules_core.campaign.territories.stakes import open_to


def stakes(season: Season, dice: Random) -> Iterator[Event]:
    """A different territory for each pairing of the round."""
    taken = set()
    for fixture in season.schedule.in_round(season.schedule.round):
        choices = open_to(season.territories, fixture.members[0], fixture, season.schedule.fixtures)
        if free := [name for name in choices if name not in taken]:
            taken.add(territory := dice.choice(free))
            yield Staked(fixture.members[0], fixture.id, territory)


def survivors(season: Season, dice: Random) -> Iterator[Event]:
    """Each crew that outlived its machine takes another of the same name."""
    for veteran in season.barracks.veterans.values():
        if veteran.parted and not veteran.parted.crew_lost:
            yield NewHalfTaken(veteran.member, veteran.unit, "")


def honours(season: Season, dice: Random) -> Iterator[Event]:
    """One roll and pick for each crew that is owed any."""
    for veteran in season.barracks.veterans.values():
        if veteran.career.rolls_owed and not (veteran.parted or veteran.unsettled):
            total = dice.randint(1, 6) + dice.randint(1, 6)
            if choices := [each for each in season.barracks.choices(veteran, total) if not each.names_weapon]:
                yield HonourRolled(veteran.member, veteran.unit, total)
                yield HonourPicked(veteran.member, veteran.unit, dice.choice(choices).name)


def repairs(season: Season, dice: Random) -> Iterator[Event]:
    """Wrecks first, then damage, for as long as each armoury lasts."""
    armoury = season.armoury
    for member in season.members:
        balance = armoury.balance(member)
        jobs: list[Replaced | Repaired] = [Replaced(member, unit) for unit in armoury.stores[member].wrecks()]
        damaged = list(armoury.damage(member))
        for job in (*jobs, *(Repaired(member, unit) for unit in dice.sample(damaged, len(damaged)))):
            if (price := armoury.price(job)) <= balance:
                balance -= price
                yield job


Chore = Callable[[Season, Random], Iterator[Event]]
