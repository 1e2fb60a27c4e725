"""A result has the day on which it was played."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from tests.campaign.club import END
from tests.campaign.league import League

FAR_APART = ["Pacific/Kiritimati", "Pacific/Pago_Pago"]  # It is never the same day in both.


@pytest.fixture
def league(db):
    return League()


def today_in(zone):
    return datetime.now(ZoneInfo(zone)).date()


def phone_in(league, zone):
    browser = league.browser("Bo")
    browser.cookies["time_zone"] = zone
    return browser


def test_a_result_is_of_today_unless_it_says_otherwise(league):
    assert league.report("Bo", league.pair(), scores=[9, 2])["date"] == str(timezone.localdate())
    league.decree("reported", member=2, fixture=league.pair(), scores=[1, 0])
    assert league.latest()["date"] == str(timezone.localdate())
    game = league.pair()
    league.report("Bo", game, scores=[9, 2], date="2024-02-29")

    assert league.report("Cy", game, scores=[9, 2])["date"] == "2024-02-29"
    for page in ("battles/", f"fixtures/{game}/", "players/3/"):
        assert "29 Feb 2024" in league.browser("Cy").get(league.page + page).text
    assert b"2024-02-29" in league.browser("Cy").get(league.page + "results.csv").content


def test_a_differing_day_is_no_dispute(league):
    game = league.pair()
    league.report("Bo", game, scores=[9, 2], date="2024-02-29")
    agreed = league.report("Cy", game, scores=[9, 2], date="2024-03-01")

    assert (agreed["status"], agreed["date"], agreed["proposals"]) == ("confirmed", "2024-03-01", [])


@pytest.mark.parametrize("day", ["2999-01-01", "2025-02-30", "0026-01-01"])
def test_a_day_that_cannot_be_right_is_refused_with_its_result(league, day):
    game = league.pair()
    sent = league.clients["Bo"].post(f"{league.api}fixtures/{game}/result/", {"scores": [9, 2], "date": day})

    assert sent.status_code == league.say("Bo", "dated", member=2, fixture=game, date=day).status_code == 400
    assert league.latest()["status"] == "unplayed"


@pytest.mark.parametrize("zone", FAR_APART)
def test_the_form_goes_by_the_players_own_day(league, zone):
    browser, form, today = phone_in(league, zone), f"{league.page}fixtures/{league.pair()}/result/", today_in(zone)
    scores = {"score:red": 9, "score:blue": 2, "initial-date": today}

    assert f'name="date" value="{today}"' in browser.get(form).text
    assert "is in the future" in browser.post(form, scores | {"date": today + timedelta(days=1)}).text
    assert browser.post(form, scores | {"date": today}).status_code == 302
    assert league.latest()["date"] == str(today)


@pytest.mark.parametrize("zone", FAR_APART)
def test_a_live_battle_takes_the_day_on_which_its_players_ended_it(league, zone):
    phone_in(league, zone).post(f"{league.page}fixtures/{league.pair()}/", {"do": "save"})
    league.fight("Bo", "Cy", END)

    assert league.latest()["date"] == str(today_in(zone))
