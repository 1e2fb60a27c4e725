"""Proposes a round's pairings, edits the draft, and says why a pairing is as it is. `matching` does the solving."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from hashlib import sha256
from itertools import product

from rules_core.campaign.fixtures.events import LONGEST_WHY, Paired, Team, Teams
from rules_core.campaign.fixtures.fixture import OPEN, PLAYED, Fixture
from rules_core.campaign.fixtures.teams import is_large
from rules_core.campaign.rounds.clubs import clubs_of
from rules_core.campaign.rounds.matching import BYE, Entrant, cheapest_pairs
from rules_core.campaign.season import Season
from rules_core.names import listed

BY_HAND = "the organiser chose it"


def propose(season: Season, round_number: int) -> list[Teams]:
    """The round's pairings that can still be changed, and new ones for every player who is present and has none."""
    movable = [fixture.teams for fixture in movable_in(season, round_number)]
    paired = season.schedule.paired_in(round_number)
    present = season.members.present_in(round_number)
    movable, deserted = _without_the_away(movable, set(present))
    waiting = [member for member in present if member not in paired or member in deserted]
    if not waiting or season.settings.pairing == "challenges":
        return movable
    # Whoever has the bye would rather play the late arrival.
    waiting += [member for first, second in movable if not second for member in first]
    return [teams for teams in movable if teams[1]] + _Record(season, round_number).match(waiting)


def _without_the_away(draft: Sequence[Teams], present: Collection[int]) -> tuple[list[Teams], set[int]]:
    """The games that can go ahead, a player short if need be, and the players who are left with no opponent."""
    kept, deserted = list[Teams](), set[int]()
    for teams in draft:
        first, second = (tuple(member for member in team if member in present) for team in teams)
        if first and (second or not teams[1]):
            kept.append((first, second))
        else:
            deserted.update(first + second)
    return kept, deserted


def movable_in(season: Season, round_number: int) -> list[Fixture]:
    """The round's pairings of active players, of which nothing has been said yet: no result, name or limit."""
    active = set(season.members.active())
    return [
        fixture
        for fixture in season.schedule.in_round(round_number)
        if fixture.untouched
        and active.issuperset(fixture.members)
        and not (fixture.paired.name or fixture.paired.limit)
    ]


def explained(season: Season, round_number: int, draft: Sequence[Teams]) -> list[Paired]:
    """The pairings as events, each saying why if it is a rematch, a bye, or within a side or a club."""
    record = _Record(season, round_number)
    said = {each.teams: each.paired.why for each in season.schedule.games_in(round_number)}
    fresh = [teams for teams in draft if teams not in said]
    avoidable = record.avoidable_among(fresh)
    said |= {teams: record.why(teams, by_hand=teams in avoidable) for teams in fresh}
    return [Paired(round_number, teams, why=said[teams]) for teams in draft]


def swapped(draft: Sequence[Teams], one: int, other: int) -> list[Teams]:
    trade = {one: other, other: one}

    def traded(team: Team) -> Team:
        return tuple(trade.get(member, member) for member in team)

    return [(traded(first), traded(second)) for first, second in draft]


class _Record:
    """What the other rounds say about who should meet in this one."""

    def __init__(self, season: Season, round_number: int) -> None:
        self.season, self.round, self.active = season, round_number, season.members.present_in(round_number)
        self.met: defaultdict[int, dict[int, list[int]]] = defaultdict(dict)  # The rounds in which two players did.
        self.byes: Counter[int] = Counter()
        sided = ((number, each.side) for number, each in season.members.items() if each.side in season.settings.sides)
        self.sides = defaultdict(str, sided)
        self.is_drawn = round_number == 1 and season.settings.clubs_apart and season.settings.pairing == "swiss"
        self.clubs = clubs_of(season.members) if self.is_drawn else {}
        for fixture in season.schedule.fixtures.values():
            if fixture.round == round_number:
                continue
            if (status := fixture.status) == "bye":
                self.byes.update(fixture.teams[fixture.winner or 0])
            elif status in (*OPEN, *PLAYED) and not fixture.is_large:
                for one, other in product(*fixture.teams):
                    self.met[other][one] = self.met[one].setdefault(other, [])
                    self.met[one][other].append(fixture.round)

    def match(self, players: Collection[int]) -> list[Teams]:
        table = self.season.standings({member: self._lot(member) for member in self.season.members})
        wanted, fewest = set(players), min(self.byes[member] for member in players)
        ranked = tuple(
            Entrant(
                member=member,
                points=place.tally.points,
                side=self.sides[member],
                may_rest=self.byes[member] == fewest,
                met=self._to_avoid(member, players),
            )
            for place in table
            if (member := place.player) in wanted
        )
        timetable_round = self.round if self.season.settings.pairing == "round-robin" else None
        games = [self._teams(*pair) for pair in cheapest_pairs(ranked, timetable_round)]
        # They come in the order of the table, which would give a hidden ladder away.
        return sorted(games, key=lambda teams: (not teams[1], teams)) if self.season.settings.hide_ladder else games

    def _lot(self, member: int) -> str:
        """Orders players who are level. A draw is the same each time that it is asked for, until the field changes."""
        return sha256(f"{member} {self.active}".encode()).hexdigest() if self.is_drawn else f"{member:05}"

    def _to_avoid(self, member: int, players: Collection[int]) -> tuple[tuple[int, int, int], ...]:
        """As `Entrant.met`. A club-mate is avoided as if they had met once."""
        mates = [each for each in players if each != member and self._are_mates(member, each)] if self.clubs else []
        met = ((rival, len(rounds), max(rounds)) for rival, rounds in self.met[member].items())
        return (*((mate, 1, 0) for mate in mates), *met)

    def _are_mates(self, one: int, other: int) -> bool:
        return one in self.clubs and self.clubs[one] == self.clubs.get(other)

    def avoidable_among(self, draft: Sequence[Teams]) -> set[Teams]:
        """The rematches and games of allies that one swap would mend. The site proposes no such game, nor a team."""
        singles = [(home[0], away[0] if away else BYE) for home, away in draft if len(home) == 1 and len(away) <= 1]
        # Allies who have not met gain only by a swap with a game that has neither of their side, or is a rematch.
        rivals = {
            side: [game for game in singles if side not in map(self.sides.get, game) or game[1] in self.met[game[0]]]
            for side in self.season.settings.sides
        }
        avoidable = {teams for teams in draft if max(map(len, teams)) > 1}
        for one, other in singles:
            allied, rematch = self._faults((one, other))
            others = singles if rematch else rivals[self.sides[one]] if allied else []
            if any(self._swap_mends(one, other, *game) for game in others if game[0] != one):
                avoidable.add(((one,), (other,)))
        return avoidable

    def _swap_mends(self, one: int, other: int, third: int, fourth: int) -> bool:
        before = self._faults((one, other), (third, fourth))
        return any(
            self._faults((staying, third), (moving, fourth)) < before
            for staying, moving in ((one, other), (other, one))
            if fourth != BYE or self.byes[moving] <= self.byes[third]
        )

    def _faults(self, *games: tuple[int, int]) -> tuple[int, int]:
        """Games of allies, then rematches and club-mates, weighed as the matching weighs them."""
        allies = rematches = 0
        for one, other in games:
            allies += self._allied(one, other)
            rematches += len(self.met[one].get(other, ())) ** 2 or self._are_mates(one, other)
        return allies, rematches

    def _met_in(self, teams: Teams) -> list[int]:
        return sorted({number for one, other in product(*teams) for number in self.met[one].get(other, ())})

    def _allied(self, one: int, other: int) -> bool:
        return self.sides[one] == self.sides[other] != ""

    def _teams(self, one: int, other: int) -> Teams:
        """Each side keeps to its own column."""
        if other == BYE:
            return (one,), ()
        first, second = sorted((one, other), key=self.sides.__getitem__)
        return (first,), (second,)

    def why(self, teams: Teams, *, by_hand: bool) -> str:
        if not teams[1]:
            fewest = min((self.byes[member] for member in self.active), default=0)
            fair = all(self.byes[member] <= fewest for member in teams[0])
            return "The numbers are odd, and nobody has had fewer byes." if fair else "Others have had fewer byes."
        if is_large(teams):
            return ""
        notes, allied = [], self._allied(teams[0][0], teams[1][0])
        if rounds := self._met_in(teams):
            spent = any(self._has_met_all(member, allies_too=allied) for member in teams[0] + teams[1])
            cause = BY_HAND if by_hand else "their new opponents are paired elsewhere"
            cause = "no new opponent is left" if spent else cause
            notes.append(f"A rematch of round{'s' * (len(rounds) > 1)} {listed(rounds[-3:], 'and')}: {cause}.")
        if allied:
            cause = BY_HAND if by_hand else "no other side has a player free"
            notes.append(f"Both fight for {self.sides[teams[0][0]]}: {cause}.")
        if self._are_mates(teams[0][0], teams[1][0]):
            cause = BY_HAND if by_hand else "too few players from elsewhere are free"
            notes.append(f"Both play for {self.clubs[teams[0][0]]}: {cause}.")
        return " ".join(notes)[:LONGEST_WHY]

    def _has_met_all(self, member: int, *, allies_too: bool) -> bool:
        rivals = (each for each in self.active if each != member and (allies_too or not self._allied(member, each)))
        return all(rival in self.met[member] for rival in rivals)
