"""Suggests the teams for one battle of the whole club."""

from rules_core.campaign.fixtures.events import Teams
from rules_core.campaign.season import Season


def two_sides(season: Season, round_number: int) -> list[str]:
    """The sides that have players for this round, if there are just two."""
    taken = {season.members[member].side for member in season.members.present_in(round_number)}
    sides = [side for side in season.settings.sides if side in taken]
    return sides if len(sides) == 2 else []


def everyone(season: Season, round_number: int) -> Teams:
    """By side, if there are two. Anyone else joins the smaller team, in the order of the table, to keep them even."""
    sides, players = two_sides(season, round_number), season.members.present_in(round_number)
    teams = [[member for member in players if season.members[member].side == side] for side in sides] or [[], []]
    table = season.standings({member: f"{member:05}" for member in season.members})
    for member in (place.player for place in table):
        if member in players and member not in (*teams[0], *teams[1]):
            # The teams take turns at having first pick.
            min(teams[::-1] if len(teams[0]) % 2 else teams, key=len).append(member)
    return tuple(teams[0]), tuple(teams[1])
