"""The league table."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from msgspec import Struct

from rules_core.names import name_key

Player = TypeVar("Player")

POINTS_FOR_A_WIN = 3
POINTS_FOR_A_DRAW = 1


class Game(Struct, Generic[Player], frozen=True):
    """A finished battle. Some games are not won on victory points, so the winner is given too."""

    scores: dict[Player, int]
    winner: Player | None


@dataclass
class Tally:
    won: int = 0
    drawn: int = 0
    lost: int = 0
    vp_for: int = 0
    vp_against: int = 0

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost

    @property
    def points(self) -> int:
        return self.won * POINTS_FOR_A_WIN + self.drawn * POINTS_FOR_A_DRAW

    @property
    def merit(self) -> tuple[int, int, int]:
        return self.points, self.vp_for - self.vp_against, self.vp_for


class Place(Struct, Generic[Player], frozen=True):
    rank: int
    player: Player
    tally: Tally


def standings(names: Mapping[Player, str], games: Iterable[Game[Player]]) -> list[Place[Player]]:
    """Best first. Players whom nothing separates share a rank (1, 1, 3) and are listed by name."""
    tallies = {player: Tally() for player in names}
    for game in games:
        for player, scored in game.scores.items():
            tally = tallies[player]
            tally.vp_for += scored
            tally.vp_against += sum(game.scores.values()) - scored
            tally.drawn += game.winner is None
            tally.won += game.winner == player
            tally.lost += game.winner not in (None, player)

    by_name = sorted(names, key=lambda player: (name_key(names[player]), names[player]))
    places: list[Place[Player]] = []
    for position, player in enumerate(sorted(by_name, key=lambda player: tallies[player].merit, reverse=True), start=1):
        level = places and places[-1].tally.merit == tallies[player].merit
        places.append(Place(places[-1].rank if level else position, player, tallies[player]))
    return places
