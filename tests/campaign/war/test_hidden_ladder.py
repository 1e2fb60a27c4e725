import pytest


@pytest.fixture
def hidden(war):
    war.configure(hide_ladder=True)
    war.chapter("Landfall", 1)
    war.result([2], [3], [9, 0])
    return war


def test_only_organisers_are_given_the_standings(hidden):
    for address in ("standings/", "standings/full/", "standings/?round=1"):
        assert [hidden.get(name, address).status_code for name in ("Ada", "Bo")] == [200, 403]
    assert [hidden.browser(name).get(hidden.page + "standings/").status_code for name in ("Ada", "Bo")] == [200, 403]
    assert [len(hidden.get(name, "dashboard/").json()["standings"]) for name in ("Ada", "Bo")] == [3, 0]
    chapters = [hidden.get(name, "chapters/").json()["results"][0] for name in ("Ada", "Bo")]
    assert [len(each["score"]["players"]) for each in chapters] == [3, 0]
    assert ['id="standings"' in hidden.shown(name) for name in ("Ada", "Bo")] == [True, False]
    assert "standings/" not in hidden.shown("Bo")


def test_what_is_made_for_the_whole_club_ranks_nobody_whoever_asks(hidden):
    chat = hidden.get("Ada", "chat/").json()["text"]
    assert ("Standings" in chat, "Loyalists: 3 pts" in chat) == (False, True)
    assert 'id="standings"' not in hidden.shown("Ada", "share/print/")


def test_a_preview_shows_the_sides_scores_and_no_rank(hidden):
    event = {"type": "reported", "member": 3, "fixture": hidden.pair(), "scores": [0, 20]}
    changes = hidden.clients["Cy"].post(hidden.api + "events/preview/", {"events": [event]}).json()["changes"]
    assert [each["what"] for each in changes if each["part"] == "standings"] == ["Traitors: score"]


def test_a_finished_league_that_hides_its_ladder_names_no_winner(hidden):
    hidden.decree("configured", settings={"hide_ladder": True})
    hidden.decree("finished")
    summary = hidden.get("Bo", "dashboard/").json()["summary"]
    assert (summary["ending"], summary["chapter"]["verdict"]) == ("", "")


def test_swiss_pairings_still_go_by_the_table_but_are_not_listed_in_its_order(league):
    league.join("Di")
    league.decree("configured", settings={"hide_ladder": True})
    for teams in ([[1], [3]], [[2], [4]]):
        league.decree("ruled", fixture=league.decree("paired", round=1, teams=teams), verdict="scores", scores=[0, 9])
    league.organiser.post(league.api + "rounds/", {"round": 2})
    league.organiser.post(league.api + "rounds/2/pairings/", {})
    league.standings()
    pairings = league.clients["Bo"].get(league.api + "dashboard/").json()["pairings"]
    assert [sorted(row["teams"]) for row in pairings] == [["Ada", "Bo"], ["Cy", "Di"]]
