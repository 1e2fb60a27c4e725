"""The games that a campaign's statistics count, each with what fought in it and its mission."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple, TypeAlias

from rules_core.campaign.fixtures.fixture import Fixture
from rules_core.campaign.members.events import ForceEntered
from rules_core.campaign.missions import MissionChosen, MissionRolled, RoundMission, missions_after
from rules_core.campaign.season import Season
from rules_core.documents import Json
from rules_core.force_groups import Group, UnitGroups, groups_among

Lists: TypeAlias = Mapping[int, tuple[Group, ...]]  # By member. One who had no list is absent.


class BattleOpening(NamedTuple):
    """What a battle's first entry says."""

    lists: Lists
    mission: str | None  # Its name, in a battle whose result does not give it.


class Game(NamedTuple):
    teams: tuple[tuple[int, ...], tuple[int, ...]]
    scores: tuple[int, int]
    winner: int | None
    lists: Lists
    mission: str | None
    red: int | None  # The team that played red, where the mission's sides score differently.


def games_of(
    season: Season, openings: Mapping[str, BattleOpening], groups_in: Callable[[Json], UnitGroups]
) -> Iterator[Game]:
    """`openings` are by battle. A game that has none takes the forces and mission that stood at its first result."""
    counted_at = {fixture.place: fixture for fixture in season.schedule.played()}
    forces: dict[int, Json] = {}
    missions: Mapping[int, RoundMission] = {}
    for number, event in enumerate(season.events, start=1):
        if isinstance(event, ForceEntered):
            forces[event.member] = event.force
        elif isinstance(event, MissionChosen | MissionRolled) and number not in season.retracted:
            missions = missions_after(missions, number, event)
        if (fixture := counted_at.get(number)) is None:
            continue
        if fixture.battle:
            yield _logged(fixture, openings[fixture.battle])
        elif fixture.paired.extra and not fixture.paired.is_challenge:
            # It may be a spreadsheet's row, played long before these forces were entered.
            yield _game(fixture, _unlogged_lists(fixture, {}, groups_in))
        else:
            lists = _unlogged_lists(fixture, forces, groups_in)
            yield _under(missions.get(fixture.round), _game(fixture, lists), season)


def _game(fixture: Fixture, lists: Lists) -> Game:
    late = {member: added.groups for member, added in fixture.added.items()}
    return Game(fixture.teams, fixture.scores or (0, 0), fixture.winner, {**lists, **late}, None, None)


def _logged(fixture: Fixture, opening: BattleOpening) -> Game:
    game = _game(fixture, opening.lists)
    if not (fixture.engaged and fixture.result and (mission := fixture.result.mission)):
        return game._replace(mission=opening.mission)
    return game._replace(mission=mission.name, red=fixture.engaged.sides.index(mission.red) if mission.red else None)


def _under(fixed: RoundMission | None, game: Game, season: Season) -> Game:
    if fixed is None or fixed.mission.stands_for_none:
        return game
    red = fixed.red_team(game.teams, season.members) if fixed.mission.has_parts else None
    return game._replace(mission=fixed.mission.name, red=red)


def _unlogged_lists(fixture: Fixture, entered: Mapping[int, Json], groups_in: Callable[[Json], UnitGroups]) -> Lists:
    lists = {}
    for member in fixture.members:
        if (force := fixture.forces.get(member) or entered.get(member)) and (groups := groups_in(force)):
            marched = groups.keys() & fixture.marching.get(member, ())
            lists[member] = groups_among(groups, marched or groups)
    return lists
