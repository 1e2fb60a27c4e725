"""Whatever happens to a campaign, and however its tasks arrive, the projections equal a rebuild from the logs."""

from collections import Counter
from contextlib import suppress

from django.db import transaction
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, precondition, rule, run_state_machine_as_test

from battles.models import BattleResult
from campaign import actions, journal
from campaign.dashboard.queries import table_of
from campaign.models import Campaign, Projection
from campaign.rounds import services
from campaign.selectors import names_in
from eventlog.dispatch import catch_up, project_stream, touch
from eventlog.models import Stream
from rules_core.campaign.events import Retracted
from rules_core.campaign.fixtures.result_events import Reported, Ruled
from rules_core.campaign.members.events import Returned, SideTaken, Withdrew
from rules_core.campaign.settings import Configured, Settings
from rules_core.refusal import Refusal
from tests.campaign.club import END, Club, kill, points

SIDES = ("Loyalists", "Traitors")
PICK, SCORE = st.integers(0, 99), st.integers(0, 9)


def stored():
    tables = [model for model in Campaign._meta.app_config.get_models() if issubclass(model, Projection)]
    return {table: sorted(repr(row | {"id": None}) for row in table.objects.values()) for table in tables}


class RandomCampaign(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.savepoint = transaction.savepoint()
        self.club, self.battles = Club("Ada", "Bo", "Cy"), []
        self.campaign = Campaign.objects.get()
        self.organiser = self.campaign.members.get(number=1)
        self.say(Configured(Settings(sides=SIDES, war=True)))
        self.pair(1)

    def pair(self, number):
        services.pair_round(campaign=self.campaign, actor=self.organiser.user, number=number)
        season = journal.read_season(self.campaign)
        paired = Counter(member for fixture in season.schedule.in_round(number) for member in fixture.members)
        assert paired == Counter(season.members.active())

    def say(self, event):
        with suppress(Refusal):
            actions.act(actor=self.organiser, events=[event])

    def fixture(self, pick):
        fixtures = list(journal.read_season(self.campaign).schedule.fixtures.values())
        return fixtures[pick % len(fixtures)]

    def log(self, battle, *entries):
        """Leaves the tasks undone."""
        for entry in entries:
            assert self.club.organiser.post(battle + "entries/", entry).status_code == 201

    @rule()
    def join(self):
        self.club.join(f"P{len(self.club.users)}")

    @rule(pick=PICK, event=st.sampled_from([Withdrew, Returned]))
    def come_or_go(self, pick, event):
        self.say(event(3 + pick % (len(self.club.users) - 2)))

    @rule(pick=PICK, side=st.sampled_from(SIDES))
    def take_side(self, pick, side):
        self.say(SideTaken(1 + pick % len(self.club.users), side))

    @rule(first_round=st.integers(1, 4), weight=st.integers(1, 3))
    def add_chapter(self, first_round, weight):
        self.club.organiser.post(
            self.club.api + "chapters/", {"name": "Ash", "first_round": first_round, "weight": weight}
        )

    @rule()
    def next_round(self):
        self.pair(self.campaign.round + 1)

    @rule(pick=PICK, scores=st.tuples(SCORE, SCORE))
    def report(self, pick, scores):
        fixture = self.fixture(pick)
        self.say(Reported(fixture.members[0], fixture.id, scores))

    @rule(pick=PICK, scores=st.none() | st.tuples(SCORE, SCORE), undo=st.booleans())
    def rule_on(self, pick, scores, undo):
        fixture = self.fixture(pick)
        ruling = Ruled(fixture.id, "scores" if scores else "void", scores=scores)
        self.say(Retracted((fixture.ruling[0],)) if undo and fixture.ruling else ruling)

    @rule(score=SCORE)
    def fight(self, score):
        started = self.club.organiser.post("/api/v1/battles/", self.club.start_entry("Ada", "Bo"))
        self.battles.append(f"/api/v1/battles/{started.json()['id']}/")
        self.log(self.battles[-1], points("red", score + 1), kill("bo-1", "ada-1", fate="fell"), END)

    @precondition(lambda self: self.battles)
    @rule(pick=PICK, score=SCORE)
    def correct(self, pick, score):
        correction = {"type": "correct", "entry": 2, "with": points("blue", score + 1)}
        self.log(self.battles[pick % len(self.battles)], correction)

    @rule(picks=st.lists(PICK, min_size=1, max_size=3), repeated=st.booleans())
    def run_tasks(self, picks, repeated):
        streams = list(Stream.objects.order_by("pk").values_list("pk", flat=True))
        for pick in picks:
            if repeated:
                touch(streams[pick % len(streams)])
            project_stream(streams[pick % len(streams)])

    @rule()
    def compare_with_a_rebuild(self):
        catch_up()
        before = stored()
        for table in (*before, BattleResult):
            table.objects.all().delete()
        for stream in Stream.objects.all():
            touch(stream.pk)
        catch_up()
        assert stored() == before

        season, names = journal.read_season(self.campaign), names_in(self.campaign)
        for number in range(1, self.campaign.round + 1):
            places = season.standings(names, after_round=number)
            assert [(row.rank, row.member, row.points) for row in table_of(self.campaign, number)] == [
                (place.rank, place.player, place.tally.points) for place in places
            ]

    def teardown(self):
        try:
            self.compare_with_a_rebuild()
        finally:
            transaction.savepoint_rollback(self.savepoint)


def test_projections_equal_a_rebuild_and_each_active_player_is_paired_once(db):
    run_state_machine_as_test(RandomCampaign, settings=settings(max_examples=8, stateful_step_count=20))
