"""The result form takes back a loss, or changes its killer, as it does a score."""

from tests.campaign.club import kill
from tests.campaign.results.games import counted

FORM = {"score:red": 18, "score:blue": 12, "logged": "cy-1", "key": "form"}


def send(game, name, **more):
    assert game.browser(name).post(game.page + "result/", FORM | more).status_code == 302


def kills(club):
    return {unit: row["kills"] for unit, row in club.crews().items() if row["kills"]}


def test_the_reporter_unticks_a_loss_and_the_typed_score_stays(club, provisional):
    assert (
        '<input type="hidden" name="logged" value="cy-1">'
        in provisional.browser("Bo").get(provisional.page + "result/").text
    )
    send(provisional, "Bo")
    assert (kills(club), provisional.shown["outcome"]) == ({}, "Bo wins, 18 to 12")


def test_unticking_a_loss_of_the_other_teams_report_disputes_it(club, provisional):
    send(provisional, "Cy")
    assert (kills(club), provisional.shown["status"]) == ({"bo-1": 1}, "disputed")


def test_unticking_a_settled_loss_is_one_proposal_however_often_it_is_sent(club, settled):
    before = counted(club)
    for key in ("first", "first", "second"):
        send(settled, "Cy", key=key)
    assert (counted(club), len(settled.shown["proposals"])) == (before, 1)
    settled.answer("Bo", "accepted")
    assert (kills(club), settled.shown["status"]) == ({}, "confirmed")


def test_a_loss_that_the_form_did_not_show_is_kept(club, provisional):
    send(provisional, "Cy", logged=[])
    assert (kills(club), provisional.shown["status"]) == ({"bo-1": 1}, "confirmed")


def test_the_form_changes_a_killer(club, provisional):
    send(provisional, "Bo", destroyed="cy-1", **{"by:cy-1": "bo-2"})
    assert kills(club) == {"bo-2": 1}


def test_a_mistaken_loss_is_struck_out_of_a_battle_still_in_play(club, unplayed):
    club.clients["Bo"].post(unplayed.api + "battle/", {})
    club.log(unplayed.battle, kill("cy-1", "bo-1"), kill("cy-2", "bo-1"), by="Bo")
    unplayed.report("Bo", losses={"cy-2": "bo-2"}, not_lost=["cy-1"])
    assert kills(club) == {"bo-2": 1}


def test_a_unit_cannot_be_both_lost_and_not(club, provisional):
    report = {"losses": {"cy-1": None}, "not_lost": ["cy-1"]}
    assert club.clients["Bo"].post(provisional.api + "result/", report).json()["code"] == "lost_and_not"
