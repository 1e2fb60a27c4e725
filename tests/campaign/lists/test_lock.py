"""After the lock, only an organiser changes a list."""

from datetime import UTC, datetime

from tests.campaign.club import warhounds


def lock(league):
    league.browser("Ada").post(league.page + "lists/", {"do": "lock"})


def renamed(player):
    return {"force": warhounds(player) | {"name": "Second thoughts"}}


def test_a_player_cannot_change_a_locked_list_by_any_path(league):
    fixture, bo = league.pair(), league.clients["Bo"]
    pairing = f"{league.api}fixtures/{fixture}/"
    assert league.clients["Cy"].put(pairing + "force/", renamed("Cy")).status_code == 200
    lock(league)
    start = league.start_entry("Bo", "Cy")
    start["sides"][1] |= renamed("Cy")
    start["sides"][0] |= renamed("Bo")
    attempts = [
        bo.put(league.api + "force/", renamed("Bo")),
        bo.put(pairing + "force/", renamed("Bo")),
        league.clients["Cy"].delete(pairing + "force/"),
        league.say("Bo", "marched", member=2, fixture=fixture, units=["bo-1"]),
        bo.post(pairing + "battle/", {"marching": {"2": ["bo-1"]}}),
        bo.post(pairing + "result/", {"scores": [1, 0], "marching": {"2": ["bo-1"]}}),
        bo.post("/api/v1/battles/", start),
    ]
    assert [each.json().get("code") for each in attempts] == ["lists_locked"] * len(attempts)
    assert "To change yours, ask Ada." in attempts[0].text
    assert bo.post(pairing + "battle/", {}).status_code == 201
    assert league.fielded() == ["bo-1", "bo-2", "cy-1", "cy-2"]


def test_a_hand_of_stratagems_stays_free_and_a_start_entry_may_bring_the_locked_lists(league):
    league.pair()
    lock(league)
    league.enter("Bo", warhounds("Bo") | {"stratagems": ["A Score to Settle"]})
    assert league.clients["Bo"].post("/api/v1/battles/", league.start_entry("Bo", "Cy")).status_code == 201


def test_a_late_arrival_enters_one_list(league):
    lock(league)
    league.join("Di")
    league.enter("Di", warhounds("Di"))
    assert league.clients["Di"].put(league.api + "force/", renamed("Di")).json()["code"] == "lists_locked"


def test_an_organiser_changes_a_locked_list_and_history_says_so(league):
    lock(league)
    assert league.organiser.put(league.api + "force/", renamed("Bo") | {"member": 2}).status_code == 200
    assert "An organiser changed Bo’s list after the lock." in league.browser("Cy").get(league.page + "history/").text


def test_the_time_is_typed_in_the_organisers_zone_and_read_in_the_players(league):
    ada, bo, page = league.browser("Ada"), league.browser("Bo"), league.page + "lists/"
    ada.cookies["time_zone"], bo.cookies["time_zone"] = "Europe/Berlin", "Europe/London"
    assert "That time has passed" in ada.post(page, {"do": "lock-at", "at": "2020-07-04T09:30"}).text
    ada.post(page, {"do": "lock-at", "at": "2099-07-04T09:30"})
    assert ada.get(league.api + "lists/").json()["lock"] == datetime(2099, 7, 4, 7, 30, tzinfo=UTC).timestamp()
    assert "Lists lock on Sat 4 Jul at 08:30 BST." in bo.get(page).text
    assert league.clients["Bo"].put(league.api + "force/", renamed("Bo")).status_code == 200
