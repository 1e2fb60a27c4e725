"""A player who is away for a round is not paired in it, and is back by themselves in the next."""

import re

import pytest

from tests.campaign.league import League


@pytest.fixture
def league(db):
    return League()


def pair(league, number):
    """As the organiser does: opens the proposal and publishes it. Gives the round's players, game by game."""
    browser = league.browser("Ada")
    draft = re.search(r'name="draft" value="([^"]*)"', browser.get(f"{league.page}rounds/{number}/pair/").text)[1]
    assert browser.post(f"{league.page}rounds/{number}/open/", {"draft": draft}).status_code == 302
    fixtures = league.organiser.get(f"{league.api}fixtures/?round={number}").json()["results"]
    return sorted(sorted(each["teams"][0] + each["teams"][1]) for each in fixtures)


@pytest.mark.parametrize("pairing", ["swiss", "round-robin"])
def test_someone_away_has_no_game_and_no_bye_and_is_back_next_round(league, pairing):
    league.decree("configured", settings={"pairing": pairing})
    assert league.say("Cy", "away", member=3, round=2).status_code == 201

    assert any(3 in game for game in pair(league, 1))
    assert "Away</span> Cy" in league.browser("Ada").get(f"{league.page}rounds/2/pair/").text
    assert pair(league, 2) == [[1, 2]]
    assert "You are away this round." in league.browser("Cy").get(league.page).text
    assert any(3 in game for game in pair(league, 3))


def test_someone_away_cannot_be_paired_by_hand_until_they_take_it_back(league):
    browser, address = league.browser("Cy"), league.page + "players/3/away/"
    browser.post(address, {"away": 1})
    assert league.say("Ada", "paired", round=1, teams=[[3], []]).json()["code"] == "away"

    browser.post(address, {"present": 1})
    league.decree("paired", round=1, teams=[[2], [3]])


def test_it_is_said_by_that_player_or_an_organiser_of_a_round_still_to_come(league):
    league.decree("configured", settings={"rounds": 4})
    pair(league, 2)

    assert league.say("Bo", "away", member=3, round=2).status_code == 403
    assert [league.say("Ada", "away", member=3, round=each).status_code for each in (1, 4, 5)] == [400, 201, 400]


@pytest.mark.parametrize(
    ("games", "away", "mended"),
    [
        ([[[2], [3]], [[1], []]], [3], [[1, 2]]),
        ([[[2], [3]]], [1, 3], [[2]]),
        ([[[2], [3]]], [1, 2, 3], []),
    ],
    ids=["the opponent meets the bye", "the opponent gets a bye", "nobody is left"],
)
def test_the_organiser_is_told_of_a_pairing_to_mend(league, games, away, mended):
    for teams in games:
        league.decree("paired", round=1, teams=teams)
    for member in away:
        league.decree("away", member=member, round=1)

    assert "Mend 1 pairing whose player is away" in league.browser("Ada").get(league.page).text
    assert "Mend the pairings" in league.browser("Ada").get(league.page + "organise/").text
    assert pair(league, 1) == mended
    assert "Mend" not in league.browser("Ada").get(league.page).text


def test_going_away_gives_up_a_bye_at_once(league):
    league.decree("paired", round=1, teams=[[3], []])
    assert league.points()["Cy"] == 3

    league.say("Cy", "away", member=3, round=1)
    assert league.points()["Cy"] == 0


def test_the_opponent_is_told_and_postponing_leaves_nothing_to_mend(league):
    game = league.decree("paired", round=1, teams=[[2], [3]])
    league.say("Cy", "away", member=3, round=1)
    assert "Cy is away this round" in league.browser("Bo").get(league.page).text

    league.say("Bo", "postponed", member=2, fixture=game)
    assert league.organiser.get(league.api + "overview/").json()["flags"] == []
