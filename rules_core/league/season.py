"""Folds a campaign's log and its battles' results into standings and careers."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from rules_core.battle.result import Result, UnitResult
from rules_core.crews.careers import Career
from rules_core.crews.ladder import LADDER
from rules_core.league.events import Counted, Event, Joined, RoundOpened
from rules_core.league.standings import Game


@dataclass
class Veteran:
    """A Titan's time in the campaign."""

    name: str
    kind: str
    career: Career
    battles: int = 0
    kills: int = 0


@dataclass
class Season:
    round: int = 1
    members: list[int] = field(default_factory=list)
    games: dict[str, Game[int]] = field(default_factory=dict)  # By battle.
    rounds: dict[str, int] = field(default_factory=dict)  # By battle.
    veterans: dict[tuple[int, str], Veteran] = field(default_factory=dict)  # By member and unit.


def season_of(events: Iterable[Event], results: Mapping[str, Result]) -> Season:
    season = Season()
    for event in events:
        match event:
            case Joined(member):
                season.members.append(member)
            case RoundOpened(number):
                season.round = number
            case Counted(battle) if battle in results and results[battle].ended:
                _count(season, event, results[battle])
    return season


def _count(season: Season, counted: Counted, result: Result) -> None:
    scores = {member: result.score[side] for side, member in counted.members.items()}
    season.games[counted.battle] = Game(scores, counted.members[result.winner] if result.winner else None)
    season.rounds[counted.battle] = season.round
    for unit in result.units:
        _serve(season, counted.members[unit.side], unit)


def _serve(season: Season, member: int, unit: UnitResult) -> None:
    if unit.crew is None:
        return
    # A crew brings its record to its first battle. From then on, the campaign keeps it.
    newcomer = Veteran(unit.name, unit.kind, Career(crew=unit.crew, ladder=LADDER))
    veteran = season.veterans.setdefault((member, unit.id), newcomer)
    veteran.name = unit.name
    veteran.career = veteran.career.after(unit.service)
    veteran.battles += 1
    veteran.kills += sum(earning.victim is not None for earning in unit.earnings)
