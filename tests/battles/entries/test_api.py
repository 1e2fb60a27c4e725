"""The battle routes."""

import pytest
from rest_framework.test import APIClient

from eventlog.dispatch import catch_up
from rules_core.battle_files.files import read_battle
from rules_core.documents import to_json
from rules_core.engine.summary import summarise
from tests.battles.support import COMBAT, END, MISSILES, kill, start, tap
from tests.support.api import api_client_for


@pytest.fixture
def api(ada):
    return api_client_for(ada)


@pytest.fixture
def url(battle):
    return f"/api/v1/battles/{battle.pk}/"


def log(api, url, *entries):
    for entry in entries:
        reply = api.post(f"{url}entries/", entry)
        assert reply.status_code == 201, reply.json()
    return reply.json()


def test_a_start_sent_twice_under_one_key_opens_one_battle(api):
    first, second = (api.post("/api/v1/battles/", start(), headers={"Idempotency-Key": "k"}) for _ in range(2))
    assert (first.status_code, second.json()) == (201, first.json())
    assert [battle["id"] for battle in api.get("/api/v1/battles/").json()["results"]] == [first.json()["id"]]


@pytest.mark.parametrize("body", [[], {}, END, start("Nobody"), start() | {"ruleset": "chess"}, start() | {"sides": 1}])
def test_a_bad_start_opens_nothing(api, body):
    assert api.post("/api/v1/battles/", body).status_code == 400
    assert api.get("/api/v1/battles/").json()["count"] == 0


def test_a_repeated_key_gets_the_first_reply_and_adds_nothing(api, url):
    first = api.post(f"{url}entries/", tap("anvil", reactor=1), headers={"Idempotency-Key": "k"})
    log(api, url, COMBAT)
    again = api.post(f"{url}entries/", tap("anvil", reactor=1), headers={"Idempotency-Key": "k"})
    assert (again.status_code, again.json()) == (201, first.json())
    assert api.get(url).json()["entries"] == 3


def test_only_the_same_track_of_the_same_unit_clashes(api, url, bo):
    log(api_client_for(bo), url, tap("anvil", shields=-1))
    taps = [tap("anvil", shields=-1), tap("anvil", reactor=1), tap("jackal", shields=-1)]
    assert [api.post(f"{url}entries/?seen=1", entry).status_code for entry in taps] == [409, 201, 201]


@pytest.mark.parametrize(
    ("entry", "cause"),
    [(MISSILES | {"answers": {"hit": [7, 1, 1, 1, 1]}}, "7"), (tap("ghost", reactor=1), "ghost"), ([], "JSON object")],
)
def test_a_refusal_names_the_entry_and_the_cause_and_stores_nothing(api, url, entry, cause):
    reply = api.post(f"{url}entries/", entry)
    assert reply.status_code == 400
    assert reply.json()["message"].startswith("Entry 2")
    assert cause in reply.json()["message"]
    assert api.get(url).json()["entries"] == 1


def test_an_earlier_moment_knows_nothing_of_a_later_correction(api, url):
    log(api, url, tap("anvil", reactor=2), {"type": "correct", "entry": 2, "with": None})
    reactors = [api.get(url + query).json()["units"]["anvil"]["reactor"] for query in ("?upto=1", "?upto=2", "")]
    assert reactors == [1, 3, 1]
    assert api.get(f"{url}?upto=0").status_code == 400


def test_the_site_rolls_once_and_logs_its_dice(api, url):
    first, again = (api.post(f"{url}entries/?roll=1", MISSILES, headers={"Idempotency-Key": "k"}) for _ in range(2))
    assert "hit" in first.json()["entry"]["rolled"]
    assert again.json() == first.json()


def test_a_preview_logs_nothing(api, url):
    assert api.post(f"{url}preview/", kill("vixen", "anvil")).json()["units"]["vixen"]["destroyed"]
    assert api.get(url).json()["entries"] == 1


def test_the_export_replays_to_the_same_state_and_names_no_player(api, url):
    log(api, url, COMBAT, kill("vixen", "anvil"), END, {"type": "correct", "entry": 3, "with": kill("jackal", "anvil")})
    text = api.get(f"{url}export/").content.decode()
    assert to_json(summarise(read_battle(text))) == api.get(url).json()
    assert '"Bo"' not in text


def test_the_result_is_the_projection_and_says_how_far_it_has_counted(api, url):
    state = log(api, url, kill("vixen", "anvil"), END)
    assert api.get(f"{url}result/").json()["upto"] == 0
    catch_up()
    assert api.get(f"{url}result/").json() == {"score": state["score"], "winner": "red", "ended": True, "upto": 3}


@pytest.mark.parametrize("route", ["", "entries/", "export/", "result/"])
def test_a_one_off_battle_is_private_to_its_players(url, bo, stranger, route):
    clients = (api_client_for(bo), api_client_for(stranger), APIClient())
    assert [client.get(url + route).status_code for client in clients] == [200, 404, 401]


def test_a_stranger_logs_nothing(url, stranger):
    assert api_client_for(stranger).post(f"{url}entries/", END).status_code == 404
