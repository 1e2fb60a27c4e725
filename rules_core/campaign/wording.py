"""Teams, pairings and their outcomes in words. The log knows members by number, so each takes their names."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from rules_core.campaign.fixtures import Fixture, Team, Teams

Names: TypeAlias = Mapping[int, str]


def team_name(team: Team, names: Names) -> str:
    return " & ".join(names[member] for member in team)


def team_names(fixture: Fixture, names: Names) -> list[str]:
    return [team_name(team, names) for team in fixture.teams]


def versus(teams: Teams, names: Names) -> str:
    return " v ".join(team_name(team, names) for team in teams if team)


def title_of(fixture: Fixture, names: Names) -> str:
    return versus(fixture.teams, names)


def faults_in(faults: Mapping[int, Sequence[str]], names: Names) -> list[str]:
    """What is wrong with each member's force, after their name."""
    return [f"{names.get(member, 'nobody')}: {fault}" for member, found in faults.items() for fault in found]


def outcome_of(fixture: Fixture, names: Names) -> str:
    """The winner by name, so that swapped scores are noticed."""
    teams, scores, winner = team_names(fixture, names), fixture.scores, fixture.winner
    if winner is None:
        return f"A draw, {scores[0]} to {scores[1]}" if scores else fixture.status.capitalize()
    victory = f"{teams[winner]} {'wins' if len(fixture.teams[winner]) == 1 else 'win'}"
    if scores is None:
        return f"{teams[winner]} has a bye" if fixture.status == "bye" else f"{victory} by forfeit"
    how = " by concession" if fixture.conceded is not None and fixture.verdict != "scores" else ""
    return f"{victory}{how}, {scores[winner]} to {scores[1 - winner]}"
