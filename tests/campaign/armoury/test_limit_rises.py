"""A rise in the points limit comes with the armoury points to use it."""

import pytest

from campaign import journal
from campaign.models import Campaign
from rules_core.campaign.armoury.events import EconomySet
from rules_core.campaign.armoury.prices import Economy
from tests.campaign.league import League

ARMOURY = {"armoury": True, "opening": 0, "per_round_missed": 0}


@pytest.fixture
def league(db):
    league = League()
    league.decree("configured", settings={"limits": [1000, 1250, 1100, 1500]})
    league.decree("economy-set", economy=ARMOURY)
    return league


def balance_on_opening(league, number):
    league.browser("Ada").post(f"{league.page}rounds/{number}/open/")
    return league.armoury(2)["balance"]


def test_each_rise_is_paid_once_to_everyone(league):
    league.decree("away", member=3, round=2)
    assert [balance_on_opening(league, number) for number in (2, 2, 3, 4, 5)] == [250, 250, 250, 500, 500]
    league.join("Di")

    assert [league.armoury(each)["balance"] for each in (3, 4)] == [500, 500]
    assert league.armoury(2)["ledger"][0]["text"] == "The points limit rose to 1,250"


@pytest.mark.parametrize(("limits", "balance"), [([1000, 1400], 400), ([1100, 1250], 150), ([1500], 500), ([], 0)])
def test_editing_the_limits_puts_the_balances_right(league, limits, balance):
    balance_on_opening(league, 2)
    league.decree("configured", settings={"limits": limits})

    assert league.armoury(2)["balance"] == balance


def test_taking_a_round_back_takes_its_rise_back(league):
    balance_on_opening(league, 2)
    opening = next(iter(journal.read_season(Campaign.objects.get(pk=league.id)).openings()))
    league.decree("retracted", events=[opening])

    assert [league.armoury(2)["balance"], balance_on_opening(league, 2)] == [0, 250]


def test_settings_stored_by_the_first_release_pay_nothing_until_it_is_switched_on(league):
    journal.record(Campaign.objects.get(pk=league.id), EconomySet(Economy(**ARMOURY)), actor=None)
    assert balance_on_opening(league, 2) == 0

    league.decree("economy-set", economy=ARMOURY)
    assert [balance_on_opening(league, number) for number in (3, 4)] == [0, 250]
