from uuid import uuid4

import pytest

from tests.campaign.club import END, warhounds


def test_joining_needs_the_invitation_and_twice_changes_nothing(club):
    cy = club.sign_up("Cy")
    assert cy.post(club.api + "join/", {"invite": "güess"}).json()["code"] == "bad_invite"

    for _ in range(2):
        assert cy.post(club.api + "join/", {"invite": club.invite}).status_code == 200
    assert list(club.points()) == ["Ada", "Bo", "Cy"]


@pytest.mark.parametrize("route", ["", "standings/", "crews/"])
def test_a_private_campaign_does_not_exist_for_strangers(club, client, route):
    assert club.clients["Bo"].get(club.api + route).status_code == 200
    assert club.sign_up("Cy").get(club.api + route).status_code == 404
    assert client.get(club.page).status_code == 404


def test_only_organisers_see_the_invitation_and_open_rounds(club):
    bo = club.clients["Bo"]
    assert bo.get(club.api).json()["invite"] is None
    assert bo.post(club.api + "rounds/", {"round": 2}).status_code == 403
    assert club.organiser.post(club.api + "rounds/", {"round": 2}).json()["round"] == 2


def test_a_campaign_battle_is_between_two_of_its_members(club):
    club.sign_up("Cy")

    def start(by, entry):
        return club.clients[by].post("/api/v1/battles/", entry)

    assert start("Ada", club.start_entry("Ada", "Cy")).json()["code"] == "not_a_member"
    assert start("Ada", club.start_entry("Ada", "Ada")).json()["code"] == "one_player"
    assert start("Cy", club.start_entry("Ada", "Bo")).status_code == 404
    assert start("Ada", club.start_entry("Ada", "Bo") | {"campaign": str(uuid4())}).status_code == 404


def test_members_watch_each_others_battles_and_organisers_log_them(club):
    club.join("Cy")
    club.join("Di")
    battle = club.fight("Bo", "Cy")
    assert club.clients["Di"].get(battle).status_code == 200
    assert club.clients["Di"].post(battle + "entries/", END).status_code == 403
    assert club.clients["Di"].post("/api/v1/battles/", club.start_entry("Bo", "Cy")).status_code == 403
    assert club.organiser.post(battle + "entries/", END).status_code == 201


def test_a_force_that_cannot_take_the_field_is_not_entered(club):
    def enter(force):
        return club.organiser.put(club.api + "force/", {"force": force})

    assert enter({"ruleset": "titanicus-2018"}).json()["code"] == "no_units"
    assert enter({"ruleset": "chess"}).json()["code"] == "wrong_ruleset"
    assert enter(warhounds("Ada")).status_code == 200
