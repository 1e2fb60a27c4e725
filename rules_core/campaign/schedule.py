"""A campaign's rounds and fixtures: what may be said of them, and what that changes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import TypeAlias

from rules_core.campaign.challenges import Accepted, Declined, check_answer, check_offer, note_answer
from rules_core.campaign.crews.events import FateGiven
from rules_core.campaign.events import Event, OrganiserEvent, Round
from rules_core.campaign.fixtures import (
    NO_GAME,
    OPEN,
    Confirmed,
    Counted,
    Disputed,
    Engaged,
    Fixture,
    Marched,
    Paired,
    Postponed,
    Remarked,
    Reported,
    Ruled,
    Unopposed,
)
from rules_core.campaign.members import Members
from rules_core.campaign.results.agreement import note_result
from rules_core.campaign.results.checks import check_result
from rules_core.campaign.results.events import Amended, DecisionSeen, OwnGameChanged, ProposalAnswer, Proposed
from rules_core.engine.result import Result
from rules_core.refusal import Refusal

Word: TypeAlias = Marched | Postponed | Reported | Remarked | Confirmed | Disputed  # What players say of a fixture.
Decision: TypeAlias = Ruled | Amended | ProposalAnswer | OwnGameChanged | DecisionSeen
FixtureEvent: TypeAlias = Word | Decision | Accepted | Declined | Engaged | Unopposed | Proposed | FateGiven


class RoundOpened(Event, frozen=True, tag="round-opened"):
    round: Round


class Finished(OrganiserEvent, frozen=True, tag="finished"):
    """The campaign is over. Results can still be corrected, and retracting this reopens it."""


@dataclass
class Schedule:
    """A fixture that changes is replaced, never altered, so a copy of the schedule can share them all."""

    round: int = 1
    finished: bool = False
    fixtures: dict[int, Fixture] = field(default_factory=dict)
    by_battle: dict[str, Fixture] = field(default_factory=dict)
    rounds: dict[int, list[int]] = field(default_factory=dict)  # Each round's fixtures, by id.

    def copy(self) -> "Schedule":
        rounds = {number: list(ids) for number, ids in self.rounds.items()}
        return replace(self, fixtures=dict(self.fixtures), by_battle=dict(self.by_battle), rounds=rounds)

    def named(self, fixture_id: int) -> Fixture:
        if fixture_id not in self.fixtures:
            raise Refusal("unknown_fixture", f"This campaign has no pairing {fixture_id}. It may have been undone.")
        return self.fixtures[fixture_id]

    def in_round(self, number: int) -> list[Fixture]:
        return [self.fixtures[fixture_id] for fixture_id in self.rounds.get(number, ())]

    def paired_in(self, number: int) -> set[int]:
        return {member for fixture in self.games_in(number) for member in fixture.members}

    def games_in(self, number: int) -> list[Fixture]:
        """The round's fixtures, less those that are void and challenges that nobody has accepted."""
        return [fixture for fixture in self.in_round(number) if fixture.status not in NO_GAME]

    def awaiting(self, members: Iterable[int]) -> Fixture | None:
        """The oldest fixture of just these members that nobody has begun. A mere offer comes last."""
        wanted = set(members)
        unbegun = (each for each in self.fixtures.values() if not each.begun and set(each.members) == wanted)
        return min(unbegun, key=lambda fixture: fixture.status == "offered", default=None)

    def open_games_of(self, member: int) -> list[Fixture]:
        """Those that the member has yet to fight alone. In a game of two a side, the partner can fight on."""
        return [each for each in self.fixtures.values() if each.status in OPEN and (member,) in each.teams]

    def unopposed(self) -> list[Event]:
        """Silence confirms, when a round closes."""
        return [Unopposed(each.id, each.version) for each in self.fixtures.values() if each.status == "provisional"]

    def check(self, event: Event, members: Members) -> None:
        if isinstance(event, Word | Accepted | Declined | Engaged):
            check_answer(self.named(event.fixture), event, members, finished=self.finished)
        match event:
            case Paired():
                self._check_pairing(event, members)
            case Engaged():
                check_unbegun(self.named(event.fixture))
            case _ if isinstance(event, Word):
                _check_word(self.named(event.fixture), event)
        if isinstance(event, Word | Decision):
            check_result(self.named(event.fixture), event)

    def _check_pairing(self, paired: Paired, members: Members) -> None:
        players = paired.teams[0] + paired.teams[1]
        if self.finished:
            raise Refusal("finished", "The campaign is over. An organiser can reopen it.")
        if not paired.teams[0] or len(set(players)) < len(players):
            raise Refusal("one_player", "A pairing needs different players on its two teams, or one team for a bye.")
        if paired.round > self.round:
            raise Refusal("bad_round", f"Round {paired.round} is not open yet; the campaign is in round {self.round}.")
        if False in {members.named(player).active for player in players} and not paired.extra:
            raise Refusal("withdrawn", "One of those players has withdrawn. Mark them as returned first.")
        if paired.challenger is not None:
            check_offer(paired, members)
        if paired.extra:
            return
        regular = (each for each in self.in_round(paired.round) if not each.paired.extra and each.status != "void")
        if any(set(each.members) & set(players) for each in regular):
            raise Refusal("already_paired", f"One of those players is already paired in round {paired.round}.")

    def apply(self, number: int, event: Event, members: Members, results: Mapping[str, Result]) -> None:
        match event:
            case RoundOpened():
                self.round = event.round
            case Finished():
                self.finished = True
            case Paired():
                place = None if event.teams[1] else number
                self.fixtures[number] = Fixture(number, event, _sides_of(event, members), place)
                self.fixtures[number].offer = "offered" if self.fixtures[number].challenged else None
                self.rounds.setdefault(event.round, []).append(number)
            case Counted(battle) if battle in self.by_battle:
                fixture = self._renew(self.by_battle[battle].id)
                fixture.result = results.get(battle)
                _place(fixture, number, members)
                note_result(fixture, number, event)
                if not self.finished:
                    note_answer(fixture, event)
            case _ if isinstance(event, FixtureEvent):
                if event.fixture is not None and event.fixture in self.fixtures:  # If not, its pairing was retracted.
                    self._amend(self._renew(event.fixture), number, event, members)

    def _renew(self, fixture_id: int) -> Fixture:
        fixture = self.fixtures[fixture_id] = self.fixtures[fixture_id].copy()
        if fixture.engaged:
            self.by_battle[fixture.engaged.battle] = fixture
        return fixture

    def _amend(self, fixture: Fixture, number: int, event: Event, members: Members) -> None:
        match event:
            case Engaged():
                fixture.engaged, fixture.agreed, fixture.dispute = event, frozenset(), None
                self.by_battle[event.battle] = fixture
            case Postponed():
                fixture.postponed = True
            case Marched():
                player = event.player or event.member
                fixture.marching[player] = event.units
                fixture.pencilled = fixture.pencilled - {player} | ({player} - {event.member})
            case Reported() | Ruled() | Amended(scores=tuple()):
                _place(fixture, number, members)
        note_result(fixture, number, event)
        note_answer(fixture, event)


def _sides_of(paired: Paired, members: Members) -> tuple[str, ...]:
    return tuple(members[team[0]].side if team else "" for team in paired.teams)


def _place(fixture: Fixture, number: int, members: Members) -> None:
    if fixture.place is None:
        fixture.place, fixture.sides = number, _sides_of(fixture.paired, members)


def check_unbegun(fixture: Fixture) -> None:
    if fixture.begun:
        raise Refusal("already_begun", "This pairing already has a battle, a result or a ruling. Open it to see which.")


def _check_word(fixture: Fixture, event: Word) -> None:
    if fixture.team_of(event.member) is None:
        raise Refusal("not_your_fixture", "Only a player in this pairing can say that. An organiser can rule on it.")
    # A report of a ruled game is a proposal, and confirming one changes nothing.
    if not fixture.teams[1] or (fixture.ruled and not isinstance(event, Reported | Remarked | Confirmed)):
        raise Refusal("settled", "This pairing is a bye or has been ruled on. Ask an organiser to look at it again.")
    if isinstance(event, Marched):
        _check_marching(fixture, event)
    if isinstance(event, Postponed) and fixture.status == "offered":
        raise Refusal("not_accepted", "This challenge has not been accepted, so there is nothing to postpone.")
    if isinstance(event, Postponed) and fixture.status not in OPEN:
        raise Refusal("already_played", "This pairing has a result, so it cannot be postponed.")


def _check_marching(fixture: Fixture, event: Marched) -> None:
    check_unbegun(fixture)
    if event.player in (None, event.member):
        return
    if event.player not in fixture.members:
        raise Refusal("not_your_fixture", f"Member {event.player} is not in this pairing.")
    if event.player in fixture.marching.keys() - fixture.pencilled:
        raise Refusal("already_chosen", "That player has said who marches, and only they can change it.")
