"""Folds a campaign's log and its battles' results into a `Season`.

The fold makes two passes. `settle` works out the members and fixtures from the whole log. `tally` then takes crews,
territories and armouries through the games in order, each game as it finally stands, so that a late ruling or
correction reaches everything after it. Most events change no earlier game, and `Season.after` then folds only those.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from rules_core.campaign.armoury.armoury import Armoury
from rules_core.campaign.armoury.checks import check_armoury
from rules_core.campaign.armoury.events import EconomySet
from rules_core.campaign.awards.awards import Awards
from rules_core.campaign.crews.barracks import Barracks
from rules_core.campaign.crews.checks import check_crews
from rules_core.campaign.event_day import Timetable, TimetableSet, check_check_in, note_check_in
from rules_core.campaign.events import Event, Retracted, RoundOpened, retracted_among
from rules_core.campaign.fixtures.absences import check_absence
from rules_core.campaign.fixtures.allegiance import keep_allegiances
from rules_core.campaign.fixtures.events import Paired
from rules_core.campaign.fixtures.fixture import Fixture
from rules_core.campaign.fixtures.result_events import FateGiven
from rules_core.campaign.fixtures.schedule import Schedule
from rules_core.campaign.fixtures.table_rules import apply_table, check_table
from rules_core.campaign.information import Dates, DatesSet, InformationWritten
from rules_core.campaign.lists import Lists
from rules_core.campaign.members.players import Members
from rules_core.campaign.missions import (
    MissionChosen,
    MissionRolled,
    RoundMission,
    check_round_mission,
    missions_after,
)
from rules_core.campaign.round_clock import Clock, clocks_after
from rules_core.campaign.settings import Configured, ObjectivesSet, Settings
from rules_core.campaign.standings import Place, league_game, standings
from rules_core.campaign.story_chapters import (
    StoryChapter,
    Written,
    chapters_in_order,
    check_story_chapter,
    written_after,
)
from rules_core.campaign.territories.checks import check_territories
from rules_core.campaign.territories.effects import raised_limit
from rules_core.campaign.territories.holdings import Territories, Tribute
from rules_core.engine.result import Result
from rules_core.missions.checks import check_objectives
from rules_core.missions.objectives import CampaignObjective
from rules_core.refusal import Refusal


@dataclass
class Season:
    events: list[Event]
    results: Mapping[str, Result]  # By id, for each battle that has ended, leaving out entries that are only proposed.
    retracted: set[int]
    settings: Settings = field(default_factory=Settings)
    members: Members = field(default_factory=Members)
    schedule: Schedule = field(default_factory=Schedule)
    barracks: Barracks = field(default_factory=Barracks)
    armoury: Armoury = field(default_factory=Armoury)
    territories: Territories = field(default_factory=Territories)
    awards: Awards = field(default_factory=Awards)
    objectives: tuple[CampaignObjective, ...] = ()
    missions: Mapping[int, RoundMission] = field(default_factory=dict)  # By round.
    lists: Lists = field(default_factory=Lists)
    clocks: Mapping[int, Clock] = field(default_factory=dict)  # By round.
    written_chapters: Written = field(default_factory=dict)
    dates: Dates = field(default_factory=Dates)
    timetable: Timetable = field(default_factory=Timetable)
    information: int = 0  # The number of the event that carries the information page's words, if any does.
    drafted: bool = False  # `add` has been used, so `after` must fold the whole log again.

    def copy(self) -> "Season":
        """A copy that can be added to while other threads go on reading this one."""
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
        """Refuses an event that cannot come next. The fold never refuses, as a correction may invalidate any event."""
        if isinstance(event, Retracted):
            self._check_retraction(event)
        if isinstance(event, ObjectivesSet):
            check_objectives(event.objectives)

        if isinstance(event, MissionChosen | MissionRolled):
            check_round_mission(event, self.settings, self.schedule)
        check_story_chapter(event, self.written_chapters, self.settings, self.schedule.round)
        self.members.check(event, self.settings)
        self.schedule.check(event, self.members)
        check_table(event, self.settings, self.members, self.schedule)
        check_absence(event, self.members, self.schedule, self.settings)
        check_check_in(event, self.settings, self.schedule)
        self.awards.check(event, self.members)
        check_crews(self.barracks, event, self.members)
        check_territories(self.territories, event, self.members, self.schedule)
        check_armoury(self.armoury, event, self.members)

    def add(self, event: Event) -> None:
        """Checks and applies an event, so that the next of a batch can be checked. It revisits no earlier game."""
        self.check(event)
        self.events.append(event)
        self.drafted = True
        self.settle(len(self.events), event)
        self.tally(len(self.events), event, None)

    def settle(self, number: int, event: Event) -> None:
        """The first pass: members and fixtures."""
        keep_allegiances(event, self.settings, self.members, self.schedule)
        if isinstance(event, Configured):
            self.settings = event.settings
        if isinstance(event, ObjectivesSet):
            self.objectives = event.objectives
        if isinstance(event, DatesSet):
            self.dates = event.dates
        if isinstance(event, TimetableSet):
            self.timetable = event.timetable
        if isinstance(event, InformationWritten):
            self.information = number
        if isinstance(event, MissionChosen | MissionRolled):
            self.missions = missions_after(self.missions, number, event)
        self.lists = self.lists.after(event)
        self.clocks = clocks_after(self.clocks, number, event)
        self.written_chapters = written_after(self.written_chapters, number, event)
        self.members.apply(event, self.schedule.round)
        note_check_in(event, self.members)
        self.schedule.apply(number, event, self.members, self.results)
        apply_table(number, event, self.settings, self.members, self.schedule)
        self.armoury.settle(event)
        self.awards = self.awards.after(event)

    def tally(self, number: int, event: Event, placed: Fixture | None) -> None:
        """The second pass: whatever depends on the order of games."""
        self.barracks.apply(number, event)
        if isinstance(event, EconomySet):
            self.territories.redraw(event.economy.map if event.economy.territories else (), event.renamed or {})
        self.territories.apply(number, event)
        self.armoury.apply(number, event, self.territories)
        if isinstance(event, FateGiven) and (fate := self.barracks.fates().get(event.fate)) and fate.machine_survives:
            self.armoury.recover(event.member, event.unit)
        if placed:
            counting = placed.counting()
            self.barracks.note_fielded(counting.units or placed.fielded())
            self.barracks.count(counting)
            self.territories.count(counting)
            self.armoury.count(counting)

    def limit_for(self, member: int, paired: Paired | None) -> int | None:
        """The points that a member may field in this pairing or, with none, in a challenge made now."""
        if paired is None:
            return raised_limit(self.territories, member, self.settings.limit_in(self.schedule.round))
        fixtures = self.schedule.in_round(paired.round) if self.territories.effects else ()
        fixture = next((each for each in fixtures if each.paired is paired), None)
        limit = paired.share_of(member) or self.settings.limit_in(paired.round)
        return raised_limit(self.territories, member, limit, fixture)

    def tributes(self) -> list[Tribute]:
        """The league and war points that territories have given."""
        return self.territories.tributes(finished=self.schedule.finished)

    def story_chapters(self) -> list[StoryChapter]:
        """A campaign may run past the end that was set, or be declared over before it."""
        planned, reached = self.settings.rounds, self.schedule.round
        final_round = reached if self.schedule.finished else planned and max(planned, reached)
        return chapters_in_order(self.written_chapters, final_round)

    def players(self) -> set[int]:
        """The members who play or have played, which leaves out one who only organises."""
        return {*self.members.active(), *(each for game in self.schedule.fixtures.values() for each in game.members)}

    def no_shows(self) -> set[int]:
        """Once games are paired, those who have neither checked in nor a game or points to their name."""
        missing = {each for each in self.members.yet_to_check_in() if not self.members[each].adjustments}
        games = self.schedule.fixtures.values()
        return missing.difference(*(game.members for game in games)) if missing and games else set()

    def attendees(self) -> set[int]:
        return self.players() - self.no_shows()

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
        """Folds only the new events, into a copy. Gives None if they would change anything already folded."""
        reaches_back = any(event.reaches_back(self._is_counted) for event in events)
        if self.drafted or reaches_back or self._changes_a_counted_game(results):
            return None
        if max(self.retracted, default=0) > len(self.events):  # Only an imported log can undo what is yet to come.
            return None
        season, numbered = self.copy(), list(enumerate(events, start=len(self.events) + 1))
        season.events += events
        season.results = results
        for number, event in numbered:
            season.settle(number, event)
        season.schedule.cap_challenges(season.settings.challenges_a_round)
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

    def _is_counted(self, fixture_id: int) -> bool:
        return _has_place(self.schedule.fixtures.get(fixture_id))

    def _changes_a_counted_game(self, results: Mapping[str, Result]) -> bool:
        changed = (
            each for each in self.results.keys() | results.keys() if self.results.get(each) is not results.get(each)
        )
        return any(_has_place(self.schedule.by_battle.get(battle)) for battle in changed)

    def standings(
        self, names: Mapping[int, str], *, from_round: int = 1, after_round: int | None = None
    ) -> list[Place[int]]:
        """Lists the members who play or have played. A postponed game counts for its own round."""
        last = after_round or self.schedule.round
        counted = range(from_round, last + 1)
        fixtures = [fixture for fixture in self.schedule.fixtures.values() if fixture.round in counted]
        paired = {member for fixture in fixtures for member in fixture.members}
        no_shows = self.no_shows()
        listed = {
            number: player
            for number, player in self.members.items()
            if number in paired or (player.active and player.joined_in <= last and number not in no_shows)
        }
        return standings(
            {number: names[number] for number in listed},
            map(league_game, fixtures),
            self.settings.scoring,
            {
                number: sum(each.points for each in player.adjustments if each.round in counted)
                for number, player in listed.items()
            },
            [(each.member, each.points) for each in self.tributes() if each.member in listed and each.round in counted],
        )

    def _check_retraction(self, retraction: Retracted) -> None:
        for number in retraction.events:
            kind = type(self.events[number - 1]) if 0 < number <= len(self.events) else Event
            if kind.CANNOT_UNDO:
                raise Refusal("not_retractable", kind.CANNOT_UNDO.format(number=number))
            if number in self.retracted:
                raise Refusal("not_retractable", f"Event {number} has already been undone.")
            if (fixture := self.schedule.fixtures.get(number)) and fixture.engaged:
                raise Refusal("not_retractable", "That pairing has a battle. Rule it void instead.")
        after = self.after(retraction)
        if after._rounds_out_of_order() and not self._rounds_out_of_order():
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

    def _rounds_out_of_order(self) -> bool:
        opened = list(self.openings().values())
        return opened != list(range(2, len(opened) + 2)) or self.last_round_used() > self.schedule.round

    def _paired_twice(self) -> set[tuple[int, int]]:
        """Each round and member for which there are two regular fixtures."""
        regular = (each for each in self.schedule.fixtures.values() if each.status != "void" and not each.paired.extra)
        games = Counter((fixture.round, member) for fixture in regular for member in fixture.members)
        return {seat for seat, count in games.items() if count > 1}


def _has_place(fixture: Fixture | None) -> bool:
    return fixture is not None and fixture.place is not None


def season_of(events: Sequence[Event], results: Mapping[str, Result]) -> Season:
    """Folds a whole log. A fate given after its Titan fought again belongs before that game, so the fold repeats."""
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
    season.schedule.cap_challenges(season.settings.challenges_a_round)
    placed = {fixture.place: fixture for fixture in season.schedule.fixtures.values()}
    if moved:
        standing.sort(key=lambda each: (moved.get(each[0], each[0]), each[0] not in moved))
    for number, event in standing:
        season.tally(number, event, placed.get(number))
    return season
