"""Finds who should meet whom, as the cheapest perfect matching of the players.

Byes rotate strictly. After that, each kind of cost outweighs any sum of the kinds below it: a game within a side,
a rematch, the format's own wish (equal points, or the round robin's timetable), and how lately two players met.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple, TypeAlias

BYE = 0  # Stands in the matching as an opponent. Members are numbered from 1.

# The lowest bit of each kind of cost. They add up to one weight, for which the solver has 128 bits.
_WISH, _REMATCH, _ALLIES, _TOP = 20, 76, 106, 107
_WIDEST_GAP = 2**16  # In points. A table that spreads wider is scaled down, so that its wishes fit their bits.

Pair: TypeAlias = tuple[int, int]


class Entrant(NamedTuple):
    member: int
    points: int
    side: str
    may_rest: bool  # Nobody has had fewer byes.
    met: tuple[tuple[int, int, int], ...]  # Each earlier opponent, how often they met, and in which round last.


@lru_cache(maxsize=4)  # A proposal is often asked for again, to publish it.
def cheapest_pairs(ranked: tuple[Entrant, ...], timetable_round: int | None) -> tuple[Pair, ...]:
    """`ranked` is in the table's order, and so are the pairs, with the bye last. A round robin gives its round."""
    field = _Field(ranked)
    pairs = field.round_robin(timetable_round) if timetable_round else field.swiss()
    ordered = (sorted(pair, key=field.place.__getitem__) for pair in pairs)
    return tuple(sorted(((a, b) for a, b in ordered), key=lambda pair: (pair[1] == BYE, field.place[pair[0]])))


class _Field:
    def __init__(self, ranked: Sequence[Entrant]) -> None:
        self.entrants = {each.member: each for each in ranked}
        self.place = {member: place for place, member in enumerate([*self.entrants, BYE])}
        self.sides = {each.member: each.side for each in ranked} | {BYE: ""}
        self.met = {
            each.member: {rival: (times**2 << _REMATCH) + last for rival, times, last in each.met} for each in ranked
        }

    def swiss(self) -> list[Pair]:
        size, scores = len(self.entrants), [each.points for each in self.entrants.values()]
        lowest, unit = min(scores), (max(scores) - min(scores)) // _WIDEST_GAP + 1
        points = {member: (each.points - lowest) // unit for member, each in self.entrants.items()}

        def wish(one: int, other: int) -> int:
            """Squares make two small gaps cheaper than one large one. The bye goes as far down the table as it can."""
            if other == BYE:
                return points[one] ** 2 * size**2 + size - 1 - self.place[one]
            return (points[one] - points[other]) ** 2 * size

        return self._solve(self._near_pairs(list(self.entrants)), wish)

    def round_robin(self, round_number: int) -> list[Pair]:
        """By the circle method, which never strands a late round in rematches as matching round by round can."""
        hub, *rim = [BYE] * (len(self.entrants) % 2) + sorted(self.entrants)
        turn = (round_number - 1) % len(rim)
        circle = [hub, *rim[turn:], *rim[:turn]]
        due = dict(zip(circle, reversed(circle), strict=True))

        def wish(one: int, other: int) -> int:
            return due[one] != other

        # Nothing beats keeping every sound game of the timetable, if the players left over can be paired soundly.
        kept = [pair for pair in due.items() if pair[0] > pair[1] and self._is_sound(*pair)]
        seated = {member for pair in kept for member in pair}
        pairs = kept + self._solve(self._near_pairs([each for each in self.entrants if each not in seated]), wish)
        if 2 * len(pairs) == len(circle) and all(self._is_sound(*pair) for pair in pairs):
            return pairs
        return self._solve([*combinations(self.entrants, 2), *self._byes(list(self.entrants))], wish)

    def _is_sound(self, one: int, other: int) -> bool:
        return self.entrants[one].may_rest if other == BYE else not self._harm(one, other)

    def _harm(self, one: int, other: int) -> int:
        return ((self.sides[one] == self.sides[other] != "") << _ALLIES) + self.met[one].get(other, 0)

    def _byes(self, members: Sequence[int]) -> list[Pair]:
        return [(member, BYE) for member in members if len(members) % 2 and self.entrants[member].may_rest]

    def _near_pairs(self, members: Sequence[int]) -> Iterator[Pair]:
        """The few pairs that a cheapest matching needs, of `members` in order of points.

        Where a game spans another player, swapping opponents with that player costs no more unless it makes a rematch.
        So two opponents need be no further apart than the number of players whom they have met, and the bye.
        """
        reach = 2 * max((len(self.met[member]) for member in members), default=0) + 2
        sides = defaultdict(list)
        for member in members:
            sides[self.sides[member]].append(member)
        for side in sides.values():
            yield from ((one, other) for at, one in enumerate(side, start=1) for other in side[at : at + reach])
        for (our_name, ours), (their_name, theirs) in combinations(sides.items(), 2):
            # Two sides' games keep to the order of each side, but for players who are paired elsewhere. Those are few,
            # since two games of allies would be better as two games between the sides.
            outsiders = len(members) + len(members) % 2 - len(ours) - len(theirs)
            games = max(min(len(ours), len(theirs)) - outsiders, 0) if our_name and their_name else 0
            above, below = len(ours) - games + reach, len(theirs) - games + reach
            for at, one in enumerate(ours):
                yield from ((one, other) for other in theirs[max(at - above, 0) : at + below + 1])
        yield from self._byes(members)

    def _solve(self, allowed: Iterable[Pair], wish: Callable[[int, int], int]) -> list[Pair]:
        import rustworkx  # Most processes never pair a round.

        graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
        graph.add_nodes_from(list(self.place))
        place, top = self.place, 1 << _TOP
        graph.add_edges_from([(place[a], place[b], top - self._harm(a, b) - (wish(a, b) << _WISH)) for a, b in allowed])
        chosen = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
        return [(graph[min(pair)], graph[max(pair)]) for pair in chosen]
