"""A round's mission on a pairing's result form, as both teams and an organiser report it."""

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from tests.campaign.missions.support import SIEGE, set_mission
from tests.journeys.visitor import Visitor

GATE, WALLS = "claims:red:gate", "claims:blue:walls"
SAPPERS = {"name": "Sappers", "secret": True, "points": 3, "most": 1}


@pytest.fixture
def report(club, unplayed):
    set_mission(club, SIEGE | {"objectives": [*SIEGE["objectives"], SAPPERS]})

    def send(name, answers=None, button="Save the result"):
        visitor = Visitor()
        visitor.client = unplayed.browser(name)
        visitor.open(reverse("campaign:report", args=[club.page.split("/")[-2], unplayed.id])).press(button, answers)
        shown = unplayed.shown
        return shown["status"], shown["scores"]

    assert send("Bo", {GATE: 1, WALLS: 2}) == ("provisional", [5, 4])
    return send


def test_the_same_claims_confirm_and_are_not_counted_twice(report):
    assert report("Cy") == ("confirmed", [5, 4])


def test_a_team_replaces_its_own_claims_as_often_as_it_likes(report):
    assert [report("Bo", {WALLS: count})[1] for count in (4, 1, 4)] == [[5, 8], [5, 2], [5, 8]]


def test_other_claims_are_a_dispute_until_an_organiser_gives_the_result(report):
    assert report("Cy", {WALLS: 4}) == ("disputed", [5, 4])
    assert report("Ada", {WALLS: 3}) == ("confirmed", [5, 6])


def test_a_later_change_is_only_a_proposal(report, unplayed):
    report("Cy")
    assert report("Cy", {WALLS: 4}, "Propose it") == ("confirmed", [5, 4])

    unplayed.answer("Bo", "accepted")
    assert unplayed.shown["scores"] == [5, 8]


def test_a_secret_objective_outlasts_a_further_report(report):
    report("Bo", {"secret:red": "Sappers"})
    assert report("Bo", {"claims:red:sappers": 1})[1] == [8, 4]
    assert report("Bo", {WALLS: 0})[1] == [8, 0]


def test_clearing_a_typed_score_goes_back_to_the_count(report):
    assert report("Bo", {"score:red": 20})[1] == [20, 4]
    assert report("Bo", {"score:red": ""})[1] == [5, 4]


def test_the_claims_are_shown_to_whoever_confirms_or_rules(report, club, unplayed):
    def read(name, page):
        text = unplayed.browser(name).get(reverse(page, args=[club.page.split("/")[-2], unplayed.id])).text
        return " ".join(strip_tags(text).replace("&nbsp;", " ").split())

    assert "Sappers (secret)" not in read("Cy", "campaign:fixture")
    report("Bo", {"secret:blue": "Sappers"})
    assert "Gate 5 1 claim– Walls –4 2 claims Sappers (secret) –0" in read("Cy", "campaign:fixture")
    report("Cy", {WALLS: 4})
    for name, page in (("Bo", "campaign:fixture"), ("Ada", "campaign:rule")):
        assert "Cy: Walls: 4 claims, 8 VP (was: 2 claims, 4 VP)." in read(name, page)
        assert "Walls –4 2 claims" in read(name, page)


def test_the_top_error_names_its_field_and_side(report, club, unplayed):
    address = reverse("campaign:report", args=[club.page.split("/")[-2], unplayed.id])
    assert "See “Walls: times in all” under Cy. Give 0 to" in unplayed.browser("Bo").post(address, {WALLS: 50}).text
