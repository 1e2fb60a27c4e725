"""A provisional result: a team replaces its own report or disputes the other's, and an organiser has the last word."""

import pytest

from tests.campaign.club import END, Club, points
from tests.campaign.results.games import CY, Game, counted, enter_forces


@pytest.fixture(params=["scores only", "with a log"])
def either(request, club, bare):
    if request.param == "with a log":
        enter_forces(club)
    return bare


def test_a_team_replaces_its_own_report(either):
    either.report("Bo", {"scores": [2, 9]})
    again = either.report("Bo", {"scores": [9, 2]})
    assert (again["status"], again["scores"]) == ("provisional", [9, 2])


def test_a_concession_changes_the_version(either):
    read = either.report("Bo", {"scores": [2, 9]})["version"]
    either.report("Bo", {"scores": [2, 9], "conceded": 1})
    assert either.word("Cy", "confirmed", version=read).json()["code"] == "result_changed"


@pytest.mark.parametrize(("first", "second"), [(1, None), (None, 0)])
def test_reports_with_different_winners_are_a_dispute(either, first, second):
    scores = [2, 9] if first else [9, 2]
    either.report("Bo", {"scores": scores, "conceded": first})
    shown = either.report("Cy", {"scores": scores, "conceded": second})
    assert (shown["status"], shown["winner"]) == ("disputed", 0)


def test_a_concession_claimed_beforehand_does_not_overturn_a_report(bare):
    bare.word("Cy", "remarked", conceded=0)
    bare.word("Bo", "reported", scores=[9, 2])
    bare.confirm("Cy")
    assert bare.shown["winner"] == 0


@pytest.mark.parametrize("ender", ["Bo", "Ada"])
def test_a_concession_claimed_beforehand_does_not_overturn_a_log(club, unplayed, ender):
    club.clients["Bo"].post(unplayed.api + "battle/", {})
    unplayed.word("Cy", "remarked", conceded=0)
    club.log(unplayed.battle, END | {"scores": {"red": 9, "blue": 2}}, by=ender)
    assert unplayed.shown["outcome"] == "Bo wins, 9 to 2"


def test_a_change_to_the_other_teams_log_is_a_dispute_until_they_drop_it(club, provisional):
    before = counted(club)
    provisional.correct("Cy", 2)
    assert (counted(club), provisional.shown["status"]) == (before, "disputed")
    provisional.confirm("Cy")
    assert (counted(club), provisional.shown["status"]) == (before, "confirmed")
    assert club.organiser.get(provisional.battle + "report/").json()["report"]["kills"]


def test_players_can_play_on_after_an_end_tapped_too_soon(club, provisional):
    provisional.correct("Cy", 3)
    club.log(provisional.battle, points("blue", 40), by="Cy")
    club.log(provisional.battle, END, by="Bo")
    assert (provisional.shown["status"], provisional.shown["winner"]) == ("provisional", 1)


def test_entries_that_the_workers_meet_together_are_judged_apart(club, unplayed):
    club.clients["Bo"].post(unplayed.api + "battle/", {})
    entries = unplayed.battle + "entries/"
    club.clients["Bo"].post(entries, END | {"scores": {"red": 9, "blue": 2}})
    club.clients["Cy"].post(entries, {"type": "correct", "entry": 2, "with": END | {"scores": {"red": 2, "blue": 9}}})
    assert (unplayed.shown["status"], unplayed.shown["scores"]) == ("disputed", [9, 2])


def test_a_fate_that_spares_a_titan_is_confirmed_by_the_opponent_too(provisional):
    provisional.say("Cy", type="fate-given", member=CY, unit="cy-1", fate="silenced")
    provisional.confirm("Cy")
    assert provisional.shown["status"] == "provisional"
    assert "Its fate: Silenced" in provisional.browser("Bo").get(provisional.page).text


@pytest.mark.parametrize(("verdict", "kills"), [("counterclaim", 1), ("stands", 0)])
def test_a_ruling_for_the_report_that_has_a_kill_records_it(club, provisional, verdict, kills):
    assert provisional.report("Cy", losses={"cy-1": "bo-1", "bo-2": "cy-2"})["status"] == "disputed"
    ada, page = provisional.browser("Ada"), provisional.page + "ruling/"
    assert "Bo 2: Destroyed by Cy 2" in ada.get(page).text
    again = ada.post(page, {"verdict": verdict, "reason": "A photo"}).context["again"]
    ada.post(page, again | {"confirm": 1, "key": "k"})
    assert (provisional.shown["status"], club.crews()["cy-2"]["kills"]) == ("confirmed", kills)


def test_a_second_organiser_is_warned_of_a_ruling_made_since_their_preview(provisional):
    ada, page = provisional.browser("Ada"), provisional.page + "ruling/"
    first, second = (ada.post(page, {"verdict": each, "reason": "r"}).context["again"] for each in ("void", "bye-1"))
    ada.post(page, first | {"confirm": 1, "key": "first"})
    warned = ada.post(page, second | {"confirm": 1, "key": "second"})
    assert (warned.status_code, "has changed since" in warned.text, provisional.shown["status"]) == (400, True, "void")


def test_changing_a_previewed_ruling_keeps_its_scores(provisional):
    ada, page = provisional.browser("Ada"), provisional.page + "ruling/"
    again = ada.post(page, {"verdict": "void", "reason": "r", "ruled_0": 31, "ruled_1": 7}).context["again"]
    assert 'value="31"' in ada.post(page, again | {"change": 1}).text


def test_an_organisers_result_is_final_and_so_is_their_mending_of_it(either):
    shown = [either.report("Ada", {"scores": scores}) for scores in ([21, 7], [12, 7])]
    assert [(each["status"], each["scores"]) for each in shown] == [("confirmed", [21, 7]), ("confirmed", [12, 7])]


def test_pages_ask_an_organiser_why_and_history_can_undo_their_correction(club, settled):
    ada, before = settled.browser("Ada"), counted(club)
    assert 'name="reason"' in ada.get(settled.page + "result/").text
    entry = settled.battle.removeprefix("/api/v1") + "entries/2/"
    assert 'name="reason"' in ada.post(entry, {"strike": 1}).text
    ada.post(entry, {"strike": 1, "confirm": 1, "seen": 3, "key": "k", "reason": "It survived"})
    assert club.crews()["bo-1"]["kills"] == 0

    line = ada.get(club.page + "history/").context["lines"][0]
    assert (line["by"], line["reason"], line["undoable"]) == ("Ada", "It survived", True)
    undo = f"{club.page}history/{line['number']}/undo/"
    assert "Bo 1 (Bo): experience" in ada.get(undo).text
    ada.post(undo, {"key": "undo"})
    assert (counted(club), settled.shown["status"]) == (before, "confirmed")


def test_both_teams_facts_count(db):
    club = Club("Ada", "Bo", "Cy", ruleset="titan-legions")
    for name in ("Bo", "Cy"):
        force = {"ruleset": "titan-legions", "cards": [{"id": f"{name.lower()}-1", "card": "Reaver"}]}
        assert club.clients[name].put(club.api + "force/", {"force": force}).status_code == 200
    game = Game(club)
    game.report("Bo", {"scores": [10, 5], "facts": [{"type": "capture", "name": "1", "titans": ["bo-1"]}]})
    form = game.browser("Cy").get(game.page + "result/").context["facts"]
    fields = {field.label: field.name for heading in form for fields in heading["forms"] for field in fields}
    typed = {fields["Objective 2 is held by"]: "blue", fields["Its Titans within 15cm of objective 2"]: "cy-1"}
    game.browser("Cy").post(game.page + "result/", typed | {"score:red": 10, "score:blue": 5, "key": "k"})
    assert (game.shown["status"], game.shown["scores"]) == ("confirmed", [10, 5])
    assert [club.crews()[unit]["experience"] for unit in ("bo-1", "cy-1")] == [5, 5]
