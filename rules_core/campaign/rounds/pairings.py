"""Proposes a round's pairings, as the cheapest perfect matching of its players.

Byes rotate strictly. After that, each kind of cost outweighs any sum of the kinds below it: a game within a side,
a rematch, the format's own wish (equal points, or the round robin's timetable), and how lately two players met.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from itertools import combinations

from rules_core.campaign.fixtures.events import Paired, Team, Teams
from rules_core.campaign.fixtures.fixture import OPEN, PLAYED, Fixture
from rules_core.campaign.season import Season
from rules_core.names import listed

BYE = 0  # Stands in the matching as an opponent. Members are numbered from 1.
BY_HAND = "the organiser chose it"


def propose(season: Season, round_number: int) -> list[Teams]:
    """The round's pairings that can still be changed, and new ones for every active player who has none."""
    movable = [fixture.teams for fixture in movable_in(season, round_number)]
    paired = season.schedule.paired_in(round_number)
    waiting = [member for member in season.members.active() if member not in paired]
    if not waiting or season.settings.pairing == "challenges":
        return movable
    # Whoever has the bye would rather play the late arrival.
    waiting += [member for first, second in movable if not second for member in first]
    return [teams for teams in movable if teams[1]] + _Record(season, round_number).match(waiting)


def movable_in(season: Season, round_number: int) -> list[Fixture]:
    """The round's pairings of active players, of which nothing has been said yet."""
    active = set(season.members.active())
    return [
        fixture
        for fixture in season.schedule.in_round(round_number)
        if fixture.status in ("unplayed", "bye")
        and not (fixture.ruling or fixture.paired.extra)
        and active.issuperset(fixture.members)
    ]


def explained(season: Season, round_number: int, draft: Sequence[Teams]) -> list[Paired]:
    """The pairings as events, each saying why if it is a rematch, a bye or within a side."""
    record = _Record(season, round_number)
    said = {each.teams: each.paired.why for each in season.schedule.games_in(round_number)}
    fresh = [teams for teams in draft if teams not in said]
    proposed = record.proposed_among(fresh)
    said |= {teams: record.why(teams, by_hand=teams not in proposed) for teams in fresh}
    return [Paired(round_number, teams, why=said[teams]) for teams in draft]


def swapped(draft: Sequence[Teams], one: int, other: int) -> list[Teams]:
    trade = {one: other, other: one}

    def traded(team: Team) -> Team:
        return tuple(trade.get(member, member) for member in team)

    return [(traded(first), traded(second)) for first, second in draft]


def can_team_up(draft: Sequence[Teams], index: int) -> bool:
    both = draft[index : index + 2]
    return index >= 0 and len(both) == 2 and all(len(first) == 1 and len(second) <= 1 for first, second in both)


def teamed_up(draft: Sequence[Teams], index: int) -> list[Teams]:
    """A pairing and the next as one game of two a side. With a bye, it is two against one."""
    (first, second), (third, fourth) = draft[index : index + 2]
    return [*draft[:index], (first + third, second + fourth), *draft[index + 2 :]]


class _Record:
    """What the other rounds say about who should meet in this one."""

    def __init__(self, season: Season, round_number: int) -> None:
        self.season, self.round = season, round_number
        self.met: defaultdict[frozenset[int], list[int]] = defaultdict(list)  # The rounds in which two players did.
        self.byes: Counter[int] = Counter()
        for fixture in season.schedule.fixtures.values():
            if fixture.round == round_number:
                continue
            if fixture.status == "bye":
                self.byes.update(fixture.teams[fixture.winner or 0])
            elif fixture.status in (*OPEN, *PLAYED):
                for pair in _opponents(fixture.teams):
                    self.met[pair].append(fixture.round)

    def match(self, players: Collection[int]) -> list[Teams]:
        import networkx  # Large and slow to import, and most processes never pair a round.

        table = self.season.standings({member: f"{member:05}" for member in self.season.members})
        points = {place.player: place.tally.points for place in table if place.player in players}
        ranked = list(points)
        wishes = self._timetable(ranked) if self.season.settings.pairing == "round-robin" else _swiss(points)
        fewest = min(self.byes[member] for member in ranked)
        pairs = list(combinations(ranked, 2))
        pairs += [(member, BYE) for member in ranked if len(ranked) % 2 and self.byes[member] == fewest]
        costs = {}
        for pair in pairs:
            rounds = self.met[frozenset(pair)]
            costs[pair] = (int(self._allied(*pair)), len(rounds) ** 2, wishes[pair], max(rounds, default=0))
        step = len(ranked) * max(max(cost) for cost in costs.values()) + 1
        graph: networkx.Graph[int] = networkx.Graph()
        for pair, cost in costs.items():
            graph.add_edge(*pair, weight=step**4 - sum(part * step**power for power, part in enumerate(cost[::-1])))
        chosen = {frozenset(pair) for pair in networkx.max_weight_matching(graph, maxcardinality=True)}
        return [self._teams(*pair) for pair in pairs if frozenset(pair) in chosen]

    def proposed_among(self, draft: Sequence[Teams]) -> list[Teams]:
        """How the site would pair the draft's players. It is needed only to explain a rematch or a game of allies."""
        games = [teams for teams in draft if teams[0] and teams[1]]
        if not any(self._met_in(teams) or self._allied(teams[0][0], teams[1][0]) for teams in games):
            return []
        players = {member for first, second in draft for member in first + second} & set(self.season.members.active())
        matched = self.match(players) if players else []
        return [*matched, *((second, first) for first, second in matched)]

    def _met_in(self, teams: Teams) -> list[int]:
        return sorted({number for pair in _opponents(teams) for number in self.met[pair]})

    def _timetable(self, ranked: Sequence[int]) -> dict[tuple[int, int], int]:
        """The circle method, which never strands a late round in rematches as matching round by round can."""
        hub, *rim = [BYE] * (len(ranked) % 2) + sorted(ranked)
        turn = (self.round - 1) % len(rim)
        circle = [hub, *rim[turn:], *rim[:turn]]
        due = {frozenset(pair) for pair in zip(circle, reversed(circle), strict=True)}
        return {pair: int(frozenset(pair) not in due) for pair in combinations([*ranked, BYE], 2)}

    def _side(self, member: int) -> str:
        side = self.season.members[member].side if member in self.season.members else ""
        return side if side in self.season.settings.sides else ""

    def _allied(self, one: int, other: int) -> bool:
        return self._side(one) == self._side(other) != ""

    def _teams(self, one: int, other: int) -> Teams:
        """Each side keeps to its own column, so that two pairings can be teamed up."""
        if other == BYE:
            return (one,), ()
        first, second = sorted((one, other), key=self._side)
        return (first,), (second,)

    def why(self, teams: Teams, *, by_hand: bool) -> str:
        active = self.season.members.active()
        if not teams[1]:
            fewest = min((self.byes[member] for member in active), default=0)
            fair = all(self.byes[member] <= fewest for member in teams[0])
            return "The numbers are odd, and nobody has had fewer byes." if fair else "Others have had fewer byes."
        notes, allied = [], self._allied(teams[0][0], teams[1][0])
        if rounds := self._met_in(teams):
            spent = any(self._has_met_all(member, active, allies_too=allied) for member in teams[0] + teams[1])
            cause = BY_HAND if by_hand else "their new opponents are paired elsewhere"
            cause = "no new opponent is left" if spent else cause
            notes.append(f"A rematch of round{'s' * (len(rounds) > 1)} {listed(rounds[-3:], 'and')}: {cause}.")
        if allied:
            cause = BY_HAND if by_hand else "no other side has a player free"
            notes.append(f"Both fight for {self._side(teams[0][0])}: {cause}.")
        return " ".join(notes)

    def _has_met_all(self, member: int, active: Sequence[int], *, allies_too: bool) -> bool:
        rivals = (other for other in active if other != member and (allies_too or not self._allied(member, other)))
        return all(self.met[frozenset((member, rival))] for rival in rivals)


def _swiss(points: dict[int, int]) -> dict[tuple[int, int], int]:
    """Squares make two small gaps cheaper than one large one. The bye goes as far down the table as it can."""
    wishes = {(one, other): (points[one] - points[other]) ** 2 * len(points) for one, other in combinations(points, 2)}
    last = min(points.values())
    for from_last, member in enumerate(reversed(points)):
        wishes[member, BYE] = (points[member] - last) ** 2 * len(points) ** 2 + from_last
    return wishes


def _opponents(teams: Teams) -> list[frozenset[int]]:
    return [frozenset((one, other)) for one in teams[0] for other in teams[1]]
