"""The score between the sides, round by round. No book gives this, so it is a house rule.

A battle between two sides counts once, however many fought in it, and gives what a win, a draw or a loss gives in the
league. Byes and games within a side give nothing. In a war, a chapter's weight multiplies its battles, and
territories add the points that they give.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction

from msgspec import Struct

from rules_core.campaign.dashboard.progress import games_between_sides
from rules_core.campaign.season import Season
from rules_core.campaign.standings import LeagueGame, Tally, standings
from rules_core.campaign.war.sides import Banner, banners_of, headcount, in_a_sentence
from rules_core.names import counted, listed


class SideScore(Struct, frozen=True, kw_only=True):
    banner: Banner
    score: int
    from_land: int  # The part of its score that territories gave.
    players: int
    won: int
    drawn: int
    lost: int

    @property
    def from_battles(self) -> int:
        return self.score - self.from_land


class RoundScores(Struct, frozen=True):
    round: int
    scores: list[int]  # Each side's, up to and including this round.


class Tide(Struct, frozen=True):
    """The sides are in the order of the settings. A round in which nothing was scored is left out."""

    sides: list[SideScore]
    rounds: list[RoundScores]

    @property
    def counts_land(self) -> bool:
        return any(each.from_land for each in self.sides)

    @property
    def leaders(self) -> list[str]:
        """Several if they are level, and none until something has been scored."""
        best = max(each.score for each in self.sides)
        return [each.banner.side for each in self.sides if each.score == best and self.rounds]

    @property
    def standing(self) -> str:
        """How it stands while it is still being fought."""
        named = listed(map(in_a_sentence, self.leaders), "and")
        if len(self.leaders) != 1:
            return f"level between {named}" if named else "all to fight for"
        best, second = sorted((each.score for each in self.sides), reverse=True)[:2]
        return f"{named} ahead by {counted(best - second, 'point')}"

    @property
    def ending(self) -> str:
        """How it ended. Empty if it was never fought."""
        named = listed(map(in_a_sentence, self.leaders), "and")
        return named and (f"won by {named}" if len(self.leaders) == 1 else f"a tie between {named}")


def tide_of(season: Season, first_round: int = 1, last_round: int | None = None) -> Tide | None:
    """None unless the campaign has two sides or more."""
    sides, at_war = list(dict.fromkeys(season.settings.sides)), season.settings.at_war
    if len(sides) < 2:
        return None
    games: defaultdict[int, list[LeagueGame[str]]] = defaultdict(list)
    for number, game in games_between_sides(season):
        # A game that only one team played for points would let a side risk nothing.
        if first_round <= number <= (last_round or number) and not (at_war and game.unscored):
            games[number].append(game)
    chapters = season.story_chapters() if at_war else []
    land: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for tribute in season.tributes() if at_war else ():
        if first_round <= tribute.round <= (last_round or tribute.round) and tribute.side in sides:
            land[tribute.round][tribute.side] += tribute.points
    scores, rounds = Counter[str](), []
    for number in sorted({*games, *land}):
        tallies = _tallies(season, games[number])
        if not (land[number] or any(map(_battles, tallies.values()))):
            continue
        weight = next((chapter.weight for chapter in chapters if chapter.has(number)), 1)
        points = _evened(tallies) if at_war else {side: tally.points for side, tally in tallies.items()}
        scores.update({side: weight * points[side] + land[number][side] for side in sides})
        rounds.append(RoundScores(number, [scores[side] for side in sides]))
    whole = _tallies(season, [game for each in games.values() for game in each])
    banners, players = banners_of(sides), headcount(season.members, sides)
    return Tide(
        [
            SideScore(
                banner=banners[side],
                score=scores[side],
                from_land=sum(each[side] for each in land.values()),
                players=players[side],
                won=whole[side].won + whole[side].forfeits_won,
                drawn=whole[side].drawn,
                lost=whole[side].lost + whole[side].forfeits_lost,
            )
            for side in sides
        ],
        rounds,
    )


def _tallies(season: Season, games: Sequence[LeagueGame[str]]) -> dict[str, Tally]:
    names = {side: side for side in season.settings.sides}
    return {place.player: place.tally for place in standings(names, games, season.settings.scoring)}


def _evened(tallies: dict[str, Tally]) -> dict[str, int]:
    """A round's points, as if each side had fought as often as the busiest.

    Two sides always have. Of three or more, the largest fights most, and would otherwise win by its size.
    """
    most = max(map(_battles, tallies.values()))
    return {side: round(Fraction(each.points * most, _battles(each) or 1)) for side, each in tallies.items()}


def _battles(tally: Tally) -> int:
    return tally.played + tally.forfeits_won + tally.forfeits_lost
