"""Gives each game its table as it is logged, so that a later change to another game cannot move it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from rules_core.campaign.events import Event
from rules_core.campaign.fixtures.events import Paired
from rules_core.campaign.fixtures.fixture import OPEN, Fixture
from rules_core.campaign.fixtures.table_events import TableSet
from rules_core.campaign.fixtures.wording import Names
from rules_core.campaign.rounds.table_choice import tables_for
from rules_core.campaign.season import Season
from rules_core.names import counted, listed
from rules_core.refusal import Refusal


def with_tables(draft: Season, events: Iterable[Event]) -> Iterator[Event]:
    """The events as they are to be logged. Add each to `draft` before asking for the next."""
    for round_number, run in groupby(events, key=lambda event: event.round if isinstance(event, Paired) else 0):
        if round_number:
            pairings = [event for event in run if isinstance(event, Paired)]
            yield from seated(draft, pairings, draft.schedule.games_in(round_number))
        else:
            for event in run:
                yield from _moves(draft, event) if isinstance(event, TableSet) else [event]


def seated(season: Season, pairings: Sequence[Paired], staying: Sequence[Fixture]) -> list[Paired]:
    """New pairings of one round, with their tables. `staying` are its other fixtures."""
    if not season.settings.tables or not pairings:
        return list(pairings)
    named = [Fixture(0, paired, (), given_table=paired.table) for paired in pairings if paired.table]
    byes = [Fixture(0, paired, ()) for paired in pairings if not paired.teams[1]]
    games = {
        at: paired.teams[0] + paired.teams[1]
        for at, paired in enumerate(pairings)
        if paired.teams[1] and not paired.table and paired.challenger is None
    }
    for players in games.values():
        for player in players:
            season.members.named(player)
    chosen = tables_for(season, pairings[0].round, list(games.values()), [*staying, *named, *byes])
    taken = open_by_table([*staying, *named])
    for game in named:
        if game.table and len(taken[game.table]) > 1 and len(taken.keys() | set(chosen)) < season.settings.tables:
            raise Refusal("table_taken", f"Table {game.table} has a game. Name a free one, or leave the table out.")
    tables = dict(zip(games, chosen, strict=True))
    return [replace(paired, table=tables[at]) if at in tables else paired for at, paired in enumerate(pairings)]


def proposed_tables(season: Season, round_number: int, draft: Sequence[Paired]) -> list[Paired]:
    """The draft with the tables that publishing it would give. It replaces its players' other pairings."""
    if not season.settings.tables:
        return list(draft)
    drafted = {paired.teams for paired in draft}
    players = {player for first, second in drafted for player in first + second}
    staying = [
        fixture
        for fixture in season.schedule.games_in(round_number)
        if fixture.teams in drafted or not fixture.untouched or players.isdisjoint(fixture.members)
    ]
    tables = {fixture.teams: fixture.table for fixture in staying}
    fresh = seated(season, [paired for paired in draft if paired.teams not in tables], staying)
    tables |= {paired.teams: paired.table for paired in fresh}
    return [replace(paired, table=tables[paired.teams]) for paired in draft]


def _moves(season: Season, move: TableSet) -> list[TableSet]:
    """The move, and that of the game which it displaces: to the table left behind, unless that is shared."""
    fixture = season.schedule.named(move.fixture)
    others = [each for each in season.schedule.games_in(fixture.round) if each is not fixture]
    taken = open_by_table(others)
    if move.table not in taken or fixture.table in (None, move.table):
        return [move]
    free = (table for table in range(1, (season.settings.tables or 0) + 1) if table not in taken)
    left = fixture.table or 0
    return [move, TableSet(taken[move.table][-1].id, next(free, left) if left in taken else left)]


def tables_owed(before: Season, after: Season) -> list[TableSet]:
    """For the open games that a change has left with no table, as when a challenge is accepted or tables are removed.

    A game that shares a table moves only if it has just been brought back, or if tables have just been added.
    """
    count, games = after.settings.tables, after.schedule.games_in(after.schedule.round)
    if not count:
        return []

    def is_back(fixture: Fixture) -> bool:
        earlier = before.schedule.fixtures.get(fixture.id)
        return fixture.id <= len(before.events) and (earlier is None or earlier.status not in OPEN)

    moving = [each for each in games if each.status in OPEN and not 0 < (each.table or 0) <= count]
    taken = {table: sharing for table, sharing in open_by_table(games).items() if table <= count}
    spare = [
        fixture
        for sharing in taken.values()
        for fixture in sorted(sharing, key=lambda each: (is_back(each), not each.begun))[1:]
        if is_back(fixture) or count > (before.settings.tables or 0)
    ]
    moving += spare[: max(count - len(taken) - len(moving), 0)]
    ids = {fixture.id for fixture in moving}
    staying = [fixture for fixture in games if fixture.id not in ids]
    tables = tables_for(after, after.schedule.round, [fixture.members for fixture in moving], staying)
    return [TableSet(fixture.id, table) for fixture, table in zip(moving, tables, strict=True)]


def open_by_table(fixtures: Iterable[Fixture]) -> dict[int, list[Fixture]]:
    taken = defaultdict(list)
    for fixture in fixtures:
        if fixture.table and fixture.status in OPEN:
            taken[fixture.table].append(fixture)
    return dict(taken)


def open_games(season: Season, round_number: int) -> list[Paired]:
    """The round's games that hold a table, each with the one that it has now."""
    held = (each for each in season.schedule.in_round(round_number) if each.table and each.status in OPEN)
    return [replace(fixture.paired, table=fixture.table) for fixture in held]


def table_notes(season: Season, games: Iterable[Paired], names: Names) -> list[str]:
    """What an organiser should know: tables that are shared, and fixed tables that could not be given."""
    count, taken = season.settings.tables or 0, defaultdict[int, list[tuple[int, ...]]](list)
    for paired in games:
        if paired.table:
            taken[paired.table].append(paired.teams[0] + paired.teams[1])
    notes = []
    if shared := sorted(table for table, sharing in taken.items() if len(sharing) > 1):
        which = f"Table {shared[0]} is" if len(shared) == 1 else f"Tables {listed(shared, 'and')} are"
        free = count - len(taken)
        cause = f"there are {sum(map(len, taken.values()))} games and only {counted(count, 'table')}"
        notes.append(f"{which} shared: {f'move a game to one of the {free} now free' if free > 0 else cause}.")
    for table, players in ((table, players) for table, sharing in taken.items() for players in sharing):
        for player in players:
            if (fixed := season.members[player].table) in (None, table):
                continue
            if (fixed or 0) > count:
                cause = "there is no such table"
            elif rivals := [names[each] for each in players if season.members[each].table == table]:
                cause = f"table {table} is fixed for {rivals[0]}"
            else:
                cause = "another game has it" if fixed in taken else "it is free, so the game can be moved"
            notes.append(f"{names[player]} is on table {table}, and not on their fixed table {fixed}: {cause}.")
    return notes
