"""Folds a campaign's log and its battles' results into all that follows from them.

The fixtures are settled first, from the whole log. Crews and armouries then meet each game at its place in the log,
as it finally stands, so a late ruling or correction reaches everything after it. Most events change no earlier game,
and `Season.after` then carries on from where the fold stopped.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeAlias

from rules_core.battle.objectives import Objective, check_objectives
from rules_core.campaign.armoury.armoury import Armoury
from rules_core.campaign.armoury.checks import check_armoury
from rules_core.campaign.armoury.events import EconomySet
from rules_core.campaign.crews.barracks import Barracks
from rules_core.campaign.crews.checks import check_crews
from rules_core.campaign.events import Event, MemberEvent, OrganiserEvent, Retracted, RoundOpened, retracted_among
from rules_core.campaign.fixtures.fixture import Fixture
from rules_core.campaign.fixtures.result_events import DamageNoted, FateGiven, ProposalAnswer
from rules_core.campaign.fixtures.schedule import Schedule
from rules_core.campaign.members.players import Members
from rules_core.campaign.settings import Configured, ObjectivesSet, Settings
from rules_core.campaign.standings import Game, Place, standings
from rules_core.campaign.territories.holdings import Territories
from rules_core.engine.result import Result
from rules_core.refusal import Refusal

Retractable: TypeAlias = OrganiserEvent | MemberEvent | RoundOpened


@dataclass
class Season:
    events: list[Event]
    results: Mapping[str, Result]  # By battle, as far as its log counts, of those that have ended.
    retracted: set[int]
    settings: Settings = field(default_factory=Settings)
    members: Members = field(default_factory=Members)
    schedule: Schedule = field(default_factory=Schedule)
    barracks: Barracks = field(default_factory=Barracks)
    armoury: Armoury = field(default_factory=Armoury)
    territories: Territories = field(default_factory=Territories)
    objectives: tuple[Objective, ...] = ()
    drafted: bool = False  # Events were added without looking back, so `after` cannot carry on from here.

    def copy(self) -> "Season":
        """One that can be added to while others go on reading this."""
        return replace(
            self,
            events=list(self.events),
            members=self.members.copy(),
            schedule=self.schedule.copy(),
            barracks=self.barracks.copy(),
            armoury=self.armoury.copy(),
            territories=self.territories.copy(),
        )

    def check(self, event: Event) -> None:
        """Refuses an event that cannot come next. Applying never refuses, since a correction may unsettle any event."""
        if isinstance(event, Retracted):
            self._check_retraction(event)
        if isinstance(event, ObjectivesSet):
            check_objectives(event.objectives)
        self.members.check(event, self.settings)
        self.schedule.check(event, self.members)
        check_crews(self.barracks, event, self.members)
        self.territories.check(event, self.members, self.schedule)
        check_armoury(self.armoury, event, self.members)

    def add(self, event: Event) -> None:
        """Checks an event and notes it, so that the next of a batch can be checked. Only `after` looks back."""
        self.check(event)
        self.events.append(event)
        self.drafted = True
        self.settle(len(self.events), event)
        self.tally(len(self.events), event, None)

    def settle(self, number: int, event: Event) -> None:
        """The first pass: members and fixtures."""
        if isinstance(event, Configured):
            self.settings = event.settings
        if isinstance(event, ObjectivesSet):
            self.objectives = event.objectives
        self.members.apply(event, self.schedule.round)
        self.schedule.apply(number, event, self.members, self.results)
        self.armoury.settle(event)

    def tally(self, number: int, event: Event, placed: Fixture | None) -> None:
        """The second pass: whatever depends on the order of games."""
        self.barracks.apply(number, event)
        if isinstance(event, EconomySet):
            self.territories.redraw(event.economy.map if event.economy.territories else (), event.renamed or {})
        self.territories.apply(event)
        self.armoury.apply(number, event, self.territories)
        if isinstance(event, FateGiven) and (fate := self.barracks.fates().get(event.fate)) and fate.machine_survives:
            self.armoury.recover(event.member, event.unit)
        if placed:
            counting = placed.counting()
            self.barracks.note_fielded(counting.units or placed.fielded())
            self.barracks.count(counting)
            self.territories.count(counting)
            self.armoury.count(counting)

    def owed(self, member: int) -> list[str]:
        """All of the member's unfinished business: their crews', then their armoury's."""
        return [*self.barracks.owed(member), *self.repairs_owed(member)]

    def repairs_owed(self, member: int) -> list[str]:
        """Repairs and replacements are for a next battle, so a finished campaign asks for none."""
        return [] if self.schedule.finished else self.armoury.owed(member)

    def after(self, *events: Event, results: Mapping[str, Result] | None = None) -> "Season":
        """The season as it would be with more events, or other results. This one is left as it is."""
        results = self.results if results is None else results
        return self._carried_on(events, results) or season_of([*self.events, *events], results)

    def _carried_on(self, events: Sequence[Event], results: Mapping[str, Result]) -> "Season | None":
        """None if anything already folded would now be folded otherwise."""
        if self.drafted or any(map(self._looks_back, events)) or self._has_counted_other(results):
            return None
        if max(self.retracted, default=0) > len(self.events):  # Only an imported log can undo what is yet to come.
            return None
        season, numbered = self.copy(), list(enumerate(events, start=len(self.events) + 1))
        season.events += events
        season.results = results
        for number, event in numbered:
            season.settle(number, event)
        placed: dict[int | None, Fixture] = {}
        for fixture in season.schedule.fixtures.values():
            earlier = self.schedule.fixtures.get(fixture.id)
            if earlier is None or earlier.place is None:
                placed[fixture.place] = fixture
            elif fixture is not earlier and fixture.counting() != earlier.counting():
                return None
        for number, event in numbered:
            season.tally(number, event, placed.get(number))
        return None if season.barracks.late else season

    def _looks_back(self, event: Event) -> bool:
        if isinstance(event, DamageNoted):
            return _has_place(self.schedule.fixtures.get(event.fixture))
        return isinstance(event, Retracted)

    def _has_counted_other(self, results: Mapping[str, Result]) -> bool:
        changed = (
            each for each in self.results.keys() | results.keys() if self.results.get(each) is not results.get(each)
        )
        return any(_has_place(self.schedule.by_battle.get(battle)) for battle in changed)

    def standings(self, names: Mapping[int, str], *, after_round: int | None = None) -> list[Place[int]]:
        """Of those who play or have played. A postponed game counts for its own round."""
        last = after_round or self.schedule.round
        fixtures = [fixture for fixture in self.schedule.fixtures.values() if fixture.round <= last]
        paired = {member for fixture in fixtures for member in fixture.members}
        listed = {
            number: player
            for number, player in self.members.items()
            if number in paired or (player.active and player.joined_in <= last)
        }
        return standings(
            {number: names[number] for number in listed},
            (Game(fixture.teams, fixture.scores, fixture.winner, fixture.status) for fixture in fixtures),
            self.settings.scoring,
            {
                number: sum(each.points for each in player.adjustments if each.round <= last)
                for number, player in listed.items()
            },
        )

    def _check_retraction(self, retraction: Retracted) -> None:
        for number in retraction.events:
            if not (0 < number <= len(self.events) and isinstance(self.events[number - 1], Retractable)):
                raise Refusal("not_retractable", f"Event {number} is not something that a player or organiser said.")
            if isinstance(self.events[number - 1], ProposalAnswer):
                raise Refusal("not_retractable", "The answer to a proposal stands. Undo the changes that it made.")
            if number in self.retracted:
                raise Refusal("not_retractable", f"Event {number} has already been undone.")
            if (fixture := self.schedule.fixtures.get(number)) and fixture.engaged:
                raise Refusal("not_retractable", "That pairing has a battle. Rule it void instead.")
        after = self.after(retraction)
        if after._rounds_astray() and not self._rounds_astray():
            cause = (
                "Rounds open in order, and a game or an adjustment needs its round open. Undo what came later first."
            )
            raise Refusal("round_in_use", cause)
        # Undoing a swap, or a ruling of void, brings a pairing back, and its players may have another by now.
        if clashes := after._paired_twice() - self._paired_twice():
            raise Refusal(
                "already_paired",
                f"That would pair a player twice in round {min(clashes)[0]}. Undo their newer pairing first.",
            )

    def openings(self) -> dict[int, int]:
        """The round that each standing `RoundOpened` opened, by its number."""
        numbered = enumerate(self.events, start=1)
        return {at: each.round for at, each in numbered if isinstance(each, RoundOpened) and at not in self.retracted}

    def last_round_used(self) -> int:
        adjusted = (each.round for player in self.members.values() for each in player.adjustments)
        return max((*self.schedule.rounds, *adjusted), default=1)

    def _rounds_astray(self) -> bool:
        opened = list(self.openings().values())
        return opened != list(range(2, len(opened) + 2)) or self.last_round_used() > self.schedule.round

    def _paired_twice(self) -> set[tuple[int, int]]:
        """As round and member."""
        regular = (each for each in self.schedule.fixtures.values() if each.status != "void" and not each.paired.extra)
        games = Counter((fixture.round, member) for fixture in regular for member in fixture.members)
        return {seat for seat, count in games.items() if count > 1}


def _has_place(fixture: Fixture | None) -> bool:
    return fixture is not None and fixture.place is not None


def season_of(events: Sequence[Event], results: Mapping[str, Result]) -> Season:
    """A fate given after its Titan has fought again belongs before that game, so the fold is repeated with it there."""
    moved: dict[int, int] = {}
    while late := (season := _folded(events, results, moved)).barracks.late:
        moved |= late
    return season


def _folded(events: Sequence[Event], results: Mapping[str, Result], moved: Mapping[int, int]) -> Season:
    """`moved` gives, for some events, the number of an earlier one before which they are tallied."""
    season = Season(list(events), results, retracted_among(events))
    standing = [(number, event) for number, event in enumerate(events, start=1) if number not in season.retracted]
    for number, event in standing:
        season.settle(number, event)
    placed = {fixture.place: fixture for fixture in season.schedule.fixtures.values()}
    if moved:
        standing.sort(key=lambda each: (moved.get(each[0], each[0]), each[0] not in moved))
    for number, event in standing:
        season.tally(number, event, placed.get(number))
    return season
