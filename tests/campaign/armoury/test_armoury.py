"""Figures follow the house defaults: 200 to open, 100 a battle, 75 a win, 5 a Structure point, 20 a critical."""

import re

import pytest

from tests.campaign.club import END, kill, points, warhounds

HURT = {"type": "adjust", "unit": "bo-1", "set": {"body": {"damage": 4, "critical": 1}}}
WIN = points("red", 5)


def say(club, name, kind, **fields):
    return club.clients[name].post(club.api + "events/", {"events": [{"type": kind, **fields}]})


def switch_on(club, **settings):
    economy = {"damage": True, "armoury": True, "territories": True} | settings
    assert say(club, "Ada", "economy-set", economy=economy).status_code == 201


def armoury(club, number=2):
    return club.organiser.get(f"{club.api}armoury/{number}/").json()


def enter(club, name, force):
    assert club.clients[name].put(club.api + "force/", {"force": force}).status_code == 200


@pytest.fixture
def rich(club, client):
    switch_on(club)
    for name in ("Ada", "Bo"):
        enter(club, name, warhounds(name))
    client.force_login(club.users["Bo"])
    return club


def test_all_is_off_until_switched_on(club):
    club.fight("Ada", "Bo", HURT, kill("bo-2", "ada-1"), END)
    held = armoury(club)
    assert (held["balance"], held["damage"], held["wrecks"], held["owed"]) == (0, {}, [], [])


def test_damage_left_unrepaired_reaches_the_next_terminal(rich, client):
    rich.fight("Ada", "Bo", HURT, WIN, END)
    for _ in range(2):
        client.post(rich.page + "armoury/", {"key": "once", "mend:bo-1:body.damage": "1"})
    assert (armoury(rich, 1)["balance"], armoury(rich)["balance"]) == (375, 295)
    state = rich.organiser.get(rich.fight("Ada", "Bo")).json()
    assert state["units"]["bo-1"]["body"] == {"damage": 3, "critical": 1}


def test_a_wreck_is_salvaged_and_replaced(rich, client):
    full = armoury(rich)["strength"] - 200
    rich.fight("Ada", "Bo", kill("bo-2", "ada-1", fate="fell"), WIN, END)
    client.post(rich.page + "armoury/", {"replaced:bo-2": "on"})
    held = armoury(rich)
    assert [line["amount"] for line in held["ledger"]] == [200, 100, full // 10, -(full * 3 // 10)]
    assert held["wrecks"] == []


def test_a_finished_campaign_asks_for_no_repairs(rich):
    rich.fight("Ada", "Bo", kill("bo-2", "ada-1", fate="fell"), WIN, END)
    assert armoury(rich)["owed"]
    rich.organiser.post(rich.api + "finish/", {})
    assert armoury(rich)["owed"] == []


def test_a_wreck_stays_behind_unless_it_is_ticked(rich, client):
    rich.fight("Ada", "Bo", kill("bo-2", "ada-1", fate="fell"), WIN, END)
    game = f"{rich.page}fixtures/{say(rich, 'Ada', 'paired', round=1, teams=[[1], [2]]).json()['numbers'][0]}/"
    assert re.findall(r'name="march-2" value="([^"]+)"[^>]* checked', client.get(game).text) == ["bo-1"]
    assert 'value="bo-2"' not in client.get(game + "result/").text
    assert 'value="bo-2"' in client.get(game + "result/?chosen=2&march-2=bo-1&march-2=bo-2").text
    assert "march-2=bo-2" in client.get(game + "print/?chosen=2&march-2=bo-1&march-2=bo-2").context["link"].address


def test_a_machine_that_turns_out_to_survive_returns_its_salvage(rich):
    rich.fight("Ada", "Bo", HURT, kill("bo-1", "ada-1"), WIN, END)
    assert armoury(rich)["wrecks"] == ["bo-1"]
    assert say(rich, "Bo", "fate-given", member=2, unit="bo-1", fate="crew-killed").status_code == 201
    held = armoury(rich)
    assert (held["wrecks"], held["balance"], held["damage"]["bo-1"]["body.damage"]) == ([], 300, 4)


def test_survivors_damage_is_owed_until_it_is_added(rich, client):
    rich.fight("Ada", "Bo", WIN, END)
    held = armoury(rich)
    assert held["owed"]
    form = {"armoury-game": held["last_game"], "damage:bo-2:legs.damage": "99"}
    assert client.post(rich.page + "armoury/", form).status_code == 400
    client.post(rich.page + "armoury/", form | {"damage:bo-2:legs.damage": "2"})
    assert (armoury(rich)["damage"], armoury(rich)["owed"]) == ({"bo-2": {"legs.damage": 2}}, [])


def test_a_note_cannot_repair_or_be_made_for_another_player(rich):
    rich.fight("Ada", "Bo", HURT, END)
    body = {"fixture": armoury(rich)["last_game"], "damage": {"bo-1": {"body.damage": 1}}}
    assert rich.clients["Bo"].post(rich.api + "armoury/2/damage/", body).json()["code"] == "bad_damage"
    assert rich.clients["Bo"].post(rich.api + "armoury/1/damage/", body).status_code == 403


def test_a_force_entered_after_a_battle_is_charged_its_difference(rich, client):
    each = (armoury(rich)["strength"] - 200) // 2
    rich.fight("Ada", "Bo", WIN, END)
    force = warhounds("Bo")
    force["reinforcements"].append(force["reinforcements"][1] | {"id": "bo-3"})
    enter(rich, "Bo", force)
    client.post(rich.page + "armoury/", {"armoury-refit": armoury(rich)["refit"]["entered"]})
    assert (armoury(rich)["balance"], armoury(rich)["refit"]) == (300 - each, None)


@pytest.mark.parametrize(("ruling", "balance"), [("keep", -40), ("remove", 100)])
def test_a_correction_that_overspends_is_flagged_for_a_ruling(rich, client, ruling, balance):
    switch_on(rich, opening=0, structure=30)
    battle = rich.fight("Ada", "Bo", points("blue", 5), HURT, END)
    assert say(rich, "Bo", "repaired", member=2, unit="bo-1").status_code == 201
    rich.log(battle, {"type": "correct", "entry": 2, "with": WIN}, by="Ada")
    (flag,) = armoury(rich)["flags"]
    assert client.post(rich.page + "armoury/", {ruling: flag["event"]}).status_code == 403
    client.force_login(rich.users["Ada"])
    client.post(rich.page + "armoury/?member=2", {ruling: flag["event"]})
    assert (armoury(rich)["balance"], armoury(rich)["flags"]) == (balance, [])


def test_nobody_spends_more_than_they_hold(rich):
    switch_on(rich, structure=100)
    rich.fight("Ada", "Bo", HURT, END)
    assert say(rich, "Bo", "repaired", member=2, unit="bo-1").json()["code"] == "cannot_afford"


def test_the_winner_takes_the_stake_and_a_correction_moves_it(rich, client):
    fixture = say(rich, "Ada", "paired", round=1, teams=[[1], [2]]).json()["numbers"][0]
    client.post(rich.page + "map/", {"fixture": fixture, "territory": "Star Port"})
    battle = rich.fight("Ada", "Bo", WIN, END)
    assert "Star Port: Ada" in client.get(rich.page + "map/").text
    rich.log(battle, {"type": "correct", "entry": 2, "with": points("blue", 5)}, by="Ada")
    assert "Star Port: Bo" in client.get(rich.page + "map/").text


def test_the_settings_form_saves_and_keeps_what_it_refuses(rich, client):
    assert client.get(rich.page + "economy/").status_code == 403
    client.force_login(rich.users["Ada"])
    form = rich.organiser.get(rich.api + "economy/").json() | {"opening": 500, "map": "Ridge\r\n\r\nridge"}
    refused = client.post(rich.page + "economy/", form)
    assert (refused.status_code, 'value="500"' in refused.text) == (400, True)
    client.post(rich.page + "economy/", form | {"map": "Ridge"})
    assert armoury(rich)["balance"] == 500


def test_a_grant_that_is_too_large_is_refused_by_its_field_and_keeps_its_reason(league):
    league.decree("economy-set", economy={"armoury": True})
    ada, address = league.browser("Ada"), league.page + "armoury/?member=2"
    grant = {"grant": "", "reason": "Best painted", "key": "k"}

    refused = ada.post(address, grant | {"amount": 100_000})
    assert (refused.status_code, list(refused.context["grant"].errors)) == (400, ["amount"])
    assert 'value="Best painted"' in refused.text

    assert [ada.post(address, grant | {"amount": 50}).status_code for _ in range(2)] == [302, 302]
    assert league.armoury(2)["balance"] == 250
