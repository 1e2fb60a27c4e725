"""What the sample's players do between battles."""

from collections.abc import Callable, Iterator
from random import Random

from campaign.round_dates import date_of
from rules_core.campaign.armoury.events import Repaired, Replaced
from rules_core.campaign.crews.events import HonourPicked, HonourRolled, NewHalfTaken
from rules_core.campaign.events import Event
from rules_core.campaign.fixtures.events import Dated
from rules_core.campaign.fixtures.fixture import Fixture
from rules_core.campaign.season import Season
from rules_core.campaign.territories.events import Staked
from rules_core.campaign.territories.stakes import open_to


def battles_due(season: Season) -> list[Fixture]:
    return [fixture for fixture in season.schedule.in_round(season.schedule.round) if fixture.status == "unplayed"]


def days(season: Season, dice: Random) -> Iterator[Event]:
    """Each game is played on its round's day, if that has one."""
    if day := date_of(season.dates, season.schedule.round):
        yield from (Dated(fixture.members[0], fixture.id, day.isoformat()) for fixture in battles_due(season))


def stakes(season: Season, dice: Random) -> Iterator[Event]:
    """A different territory for each pairing of the round. Its teams take turns to attack, where they can."""
    taken = set[str]()
    for fixture in battles_due(season):
        attacker = fixture.teams[len(taken) % 2][0]
        choices = open_to(season.territories, attacker, fixture, season.schedule.fixtures)
        if free := [name for name in choices if name not in taken]:
            held = season.territories.held_by(attacker)
            taken.add(territory := dice.choice([name for name in free if name not in held] or free))
            yield Staked(attacker, fixture.id, territory)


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
