"""Chooses tables for games that have none, leaving every other game where it is.

Tables are shared only when none is free, and then evenly. After that, each kind of cost outweighs any sum of the kinds
below it: a player away from their fixed table, a player on a table that they have had before, how often they have had
it, and a table that has already seen a game this round.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

from rules_core.campaign.fixtures.fixture import OPEN, Fixture
from rules_core.campaign.rounds.assignment import cheapest_columns
from rules_core.campaign.season import Season

_VISIT, _REPEAT, _UNFIXED, _BARRED = 1 << 10, 1 << 34, 1 << 46, 1 << 58


def tables_for(
    season: Season, round_number: int, games: Sequence[Collection[int]], staying: Sequence[Fixture]
) -> list[int]:
    """A table for each of the `games`, given as their players. `staying` are the round's other fixtures."""
    if not games:
        return []
    needed, optional = _places(season, round_number, games, staying)
    places, visits = needed + optional, _visits(season, round_number, staying)
    used = {fixture.table for fixture in staying}
    plain = {table: int(table in used) for table in places}
    costs = []
    for players in games:
        cost = dict(plain)
        for player in players:
            fixed = season.members[player].table
            for table in visits[player].keys() & cost.keys() - {fixed}:
                cost[table] += _REPEAT + _VISIT * visits[player][table]
            if fixed is not None and fixed in cost:
                cost[fixed] -= _UNFIXED
        costs.append([cost[table] for table in places])
    if needed:  # These rows take up the places that are left over, so that none of the needed ones is.
        costs += [[_BARRED] * len(needed) + [0] * len(optional)] * (len(places) - len(games))
    return [places[column] for column in cheapest_columns(costs)[: len(games)]]


def _places(
    season: Season, round_number: int, games: Sequence[Collection[int]], staying: Sequence[Fixture]
) -> tuple[list[int], list[int]]:
    """The tables that must each take a game, perhaps more than once, and those that may take the rest."""
    paired = {player for game in (*games, *(fixture.members for fixture in staying)) for player in game}
    awaited = {season.members[each].table for each in season.members.present_in(round_number) if each not in paired}
    taken = Counter(fixture.table for fixture in staying if fixture.status in OPEN)
    # A table that is kept for a player who is yet to be paired counts as half a game.
    load = {table: 2 * taken[table] + (table in awaited) for table in range(1, (season.settings.tables or 0) + 1)}
    needed: list[int] = []
    while True:
        least = min(load.values())
        emptiest = [table for table in load if load[table] == least]
        if len(needed) + len(emptiest) >= len(games):
            return needed, emptiest
        needed += emptiest
        load |= dict.fromkeys(emptiest, least + 2)


def _visits(season: Season, round_number: int, staying: Sequence[Fixture]) -> defaultdict[int, Counter[int]]:
    """By player, how often they have had each table."""
    visits: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for fixture in (*(each for each in season.schedule.fixtures.values() if each.round != round_number), *staying):
        if (table := fixture.table) and fixture.status != "forfeit":
            for player in fixture.members:
                visits[player][table] += 1
    return visits
