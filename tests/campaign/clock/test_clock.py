import json
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign import journal
from campaign.clock import readings, services
from campaign.models import Campaign
from campaign.transfer.services import import_campaign
from rules_core.campaign.round_clock import MINUTE
from rules_core.campaign.season import season_of
from tests.campaign.club import points


class Day:
    """A league with rounds of an hour, in which the site's time moves only when it is told to."""

    def __init__(self, league):
        self.league, self.now = league, 1_800_000_000_000
        league.decree("configured", settings={"round_minutes": 60})

    def wait(self, minutes):
        self.now += minutes * MINUTE

    def send(self, change, **fields):
        return self.league.organiser.post(self.league.api + "clock/", {"change": change, **fields})

    def reading(self):
        return self.league.clients["Bo"].get(self.league.api + "clock/").json()

    def shows(self):
        reading = self.reading()
        return reading["state"], reading["left"] / MINUTE


@pytest.fixture
def day(league, monkeypatch):
    day = Day(league)
    for module in (readings, services):
        monkeypatch.setattr(module, "site_time", lambda: day.now)
    return day


def test_a_pause_holds_the_time_and_minutes_given_after_the_end_count_from_then(day, league):
    steps = [
        ("extend", {"minutes": -10}, 7, ("ready", 50)),
        ("start", {}, 20, ("running", 30)),
        ("start", {}, 5, ("running", 25)),
        ("pause", {}, 40, ("paused", 25)),
        ("pause", {}, 1, ("paused", 25)),
        ("extend", {"minutes": 5}, 1, ("paused", 30)),
        ("resume", {}, 45, ("running", 0)),
        ("extend", {"minutes": 5}, 1, ("running", 4)),
        ("reset", {}, 1, ("ready", 60)),
    ]
    for change, fields, wait, shown in steps:
        assert day.send(change, **fields).status_code == 200
        day.wait(wait)
        assert day.shows() == shown
    season = journal.read_season(Campaign.objects.get())
    assert season.clocks == season_of(season.events, {}).clocks
    league.decree("retracted", events=[day.reading()["version"]])
    assert day.shows() == ("running", 3)
    moved = import_campaign(organiser=league.users["Ada"], data=league.organiser.get(league.api + "export/").content)
    assert league.organiser.get(f"/api/v1/campaigns/{moved.pk}/clock/").json() == day.reading()


def test_a_double_tap_and_a_second_organiser_add_minutes_once(day, league):
    browser = league.browser("Ada")
    day.send("start")
    page = browser.get(league.page + "organise/").text
    form = {"round": 1, "version": re.search(r'name="version" value="(\d+)"', page)[1], "change": "add", "minutes": 5}
    replies = [browser.post(league.page + "clock/", form | {"key": key}, follow=True).text for key in "aab"]
    assert ["had just changed the clock" in each for each in replies] == [False, False, True]
    assert day.send("reset", version=int(form["version"])).status_code == 409
    assert day.shows() == ("running", 65)


def test_each_round_has_its_own_clock_and_a_started_one_keeps_its_length(day, league):
    day.send("start")
    league.decree("configured", settings={"round_minutes": 90})
    assert day.shows() == ("running", 60)
    league.report("Bo", league.pair(), scores=[3, 1])
    assert league.organiser.post(league.api + "rounds/", {"round": 2}).status_code < 300
    assert day.send("start", round=1).status_code == 409
    assert day.shows() == ("ready", 90)


def test_bad_changes_are_refused_and_nobody_sends_a_time_of_their_own(day, league):
    for fields in ({}, {"minutes": -60}, {"minutes": 1440}, {"minutes": 5, "at": 1}):
        assert day.send("extend", **fields).status_code == 400
    assert league.say("Ada", "clock-changed", round=1, change="start", at=1).status_code == 400
    assert day.shows() == ("ready", 60)
    league.decree("configured", settings={"round_minutes": None})
    assert "no round clock" in day.send("start").text
    assert "round-clock" not in league.browser("Ada").get(league.page).text


def test_a_battle_hears_of_the_clock_at_no_cost_to_a_tap_and_goes_on_after_time(day, league):
    battle = league.fight("Bo", "Cy")
    browser, page = league.browser("Bo"), battle.removeprefix("/api/v1") + "?show=unit"

    def heard():
        return json.loads(browser.get(battle + "live/?clock").text.removeprefix("data: "))

    def queries():
        with CaptureQueriesContext(connection) as made:
            assert browser.get(page, headers={"X-Regions": ""}).status_code == 200
        return len(made)

    assert 'id="round-clock"' in browser.get(page).text
    assert 'id="round-clock"' in browser.get(battle.removeprefix("/api/v1") + "set-up/").text
    before, timed = heard(), queries()
    day.send("start")
    assert heard() == before | {"clock": day.reading()["edition"]} != before
    day.wait(61)
    league.log(battle, points("red", 2), by="Bo")
    league.decree("configured", settings={"round_minutes": None})
    assert 'id="round-clock"' not in browser.get(page).text
    assert queries() == timed
