"""A process keeps the seasons that it has read, and must notice whatever outdates one."""

import pytest
from cachetools import LRUCache
from django.db import transaction

from battles.models import BattleResult
from campaign import journal, season_cache
from campaign.models import Campaign
from rules_core.campaign.members.events import Returned, Withdrew
from rules_core.refusal import Refusal
from tests.campaign.club import END, points
from titanledger.audit.rebuilding import rebuild_batch


@pytest.fixture
def campaign(club):
    return Campaign.objects.get(pk=club.id)


def scores(campaign):
    return [fixture.scores for fixture in journal.read_season(campaign).schedule.fixtures.values()]


def test_a_new_result_is_the_only_one_read(club, campaign):
    club.fight("Ada", "Bo", points("red", 3), END)
    (first,) = journal.read_season(campaign).results.values()

    club.fight("Ada", "Bo", points("red", 5), END)

    assert scores(campaign) == [(3, 0), (5, 0)]
    assert any(result is first for result in journal.read_season(campaign).results.values())


def test_a_corrected_result_and_an_undone_end_are_noticed(club, campaign):
    battle = club.fight("Ada", "Bo", points("red", 3), END)
    club.log(battle, {"type": "correct", "entry": 2, "with": points("blue", 4)}, by="Ada")
    assert scores(campaign) == [(0, 4)]

    club.log(battle, {"type": "correct", "entry": 3, "with": None}, by="Ada")
    assert scores(campaign) == [None]


def test_a_result_that_another_process_rebuilt_is_noticed(club, campaign, monkeypatch):
    club.fight("Ada", "Bo", points("red", 3), END)
    result = BattleResult.objects.get()
    BattleResult.objects.update(text=result.text.replace('"red":3', '"red":9'))
    season_cache.forget_all()
    assert scores(campaign) == [(9, 0)]

    monkeypatch.setattr(season_cache, "forget_all", lambda: None)
    rebuild_batch([result.battle.stream_id])

    assert scores(campaign) == [(3, 0)]


def test_a_false_end_that_another_process_rebuilt_is_noticed(club, campaign, monkeypatch):
    battle = club.fight("Ada", "Bo", points("red", 3), END)
    ended = BattleResult.objects.get()
    club.log(battle, {"type": "correct", "entry": 3, "with": None}, by="Ada")
    ended.save()
    season_cache.forget_all()
    assert scores(campaign) == [(3, 0)]

    monkeypatch.setattr(season_cache, "forget_all", lambda: None)
    rebuild_batch([ended.battle.stream_id])

    assert scores(campaign) == [None]


def test_events_that_were_rolled_back_are_forgotten(campaign):
    with transaction.atomic():
        journal.record(campaign, Withdrew(1), actor=None)
        assert journal.read_season(campaign).members.active() == [2]
        transaction.set_rollback(True)
    journal.record(campaign, Withdrew(2), actor=None)

    assert journal.read_season(campaign).members.active() == [1]


def test_a_refused_batch_leaves_no_trace(club, campaign):
    with pytest.raises(Refusal):
        journal.write(campaign, lambda season: [Withdrew(1), Returned(99)], actor=club.users["Ada"])

    assert journal.read_season(campaign).members.active() == [1, 2]


def test_a_season_larger_than_the_cache_is_still_kept(campaign, monkeypatch):
    monkeypatch.setattr(season_cache, "EVENTS_KEPT", 1)
    monkeypatch.setattr(season_cache, "_kept", LRUCache(1, season_cache._kept.getsizeof))

    assert journal.read_season(campaign) is journal.read_season(campaign)
