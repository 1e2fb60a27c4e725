"""A place changes hands with its force and results, and without what its holder kept private."""

import pytest
from django.core.management import call_command
from django.test import Client

from campaign.models import Member
from tests.campaign.club import END, kill, warhounds

HAND, PLAN, NOTES = "A Score to Settle", "Plugh Protocol", "xyzzy on the left"


@pytest.fixture
def battle(club):
    """Bo, who is member 2, has notes, a hand and a secret in a battle that he started. Ada organises."""
    force = warhounds("Bo") | {"stratagems": [HAND], "notes": NOTES}
    assert club.clients["Bo"].put(club.api + "force/", {"force": force}).status_code == 200
    start = club.start_entry("Ada", "Bo") | {"rules": "advanced"}
    start["sides"][1]["force"] = force
    address = f"/api/v1/battles/{club.clients['Bo'].post('/api/v1/battles/', start).json()['id']}/"
    club.log(address, {"type": "secret", "side": "blue", "name": PLAN, "note": NOTES}, by="Bo")
    return address


def hand_over(club, *, by, to="Zed", **terms):
    claim = club.clients[by].post(club.api + "members/2/claim/", terms or None).json()["claim"]
    assert club.sign_up(to).post(club.api + "join/", {"invite": claim}).status_code == 200
    return club.clients[to]


def browser_of(club, name):
    browser = Client()
    browser.force_login(club.users[name])
    return browser


def known_to(client, club, battle):
    addresses = (club.api, club.api + "events/", battle, battle + "?upto=2", battle + "entries/", battle + "export/")
    read = "".join(client.get(address).text for address in addresses)
    return {each for each in (HAND, PLAN, NOTES) if each in read}


@pytest.mark.parametrize(
    ("by", "terms", "passed"),
    [
        ("Ada", {}, set()),
        ("Ada", {"secrets": True}, set()),
        ("Bo", {"secrets": False}, set()),
        ("Bo", {}, {HAND, PLAN}),
    ],
)
def test_secrets_go_only_if_their_owner_agrees_and_notes_never_do(club, battle, by, terms, passed):
    assert known_to(club.clients["Bo"], club, battle) == {HAND, PLAN, NOTES}

    assert known_to(hand_over(club, by=by, **terms), club, battle) == passed
    assert NOTES not in str(Member.objects.values_list("force", "private"))


@pytest.mark.parametrize("ticked", [False, True])
def test_the_page_asks_the_owner(club, battle, ticked):
    browser_of(club, "Bo").post(club.page + "players/2/", {"action": "offer"} | ({"secrets": "on"} if ticked else {}))

    club.sign_up("Zed").post(club.api + "join/", {"invite": Member.objects.get(number=2).claim})

    assert known_to(club.clients["Zed"], club, battle) == ({HAND, PLAN} if ticked else set())


def test_an_organiser_cannot_read_a_link_that_carries_secrets(club, battle):
    claim = club.clients["Bo"].post(club.api + "members/2/claim/").json()["claim"]
    pages = [browser_of(club, "Ada").get(club.page + page) for page in ("players/", "players/2/")]

    assert claim in browser_of(club, "Bo").get(club.page + "players/2/").text
    assert not any(
        claim in reply.text for reply in (*pages, club.organiser.post(club.api + "members/", {"name": "Bo"}))
    )


def test_a_stand_in_cannot_pass_on_what_they_were_not_given(club, battle):
    hand_over(club, by="Ada")

    assert known_to(hand_over(club, by="Zed", to="Yan"), club, battle) == set()


def test_deleting_an_account_agrees_to_nothing(club, battle):
    assert club.clients["Bo"].post("/api/v1/account/delete/", {"name": "Bo"}).status_code == 204

    assert known_to(hand_over(club, by="Ada"), club, battle) == set()


def test_withheld_secrets_still_score_and_the_stand_in_keeps_their_own(club, battle):
    zed = hand_over(club, by="Ada")
    club.log(battle, {"type": "secret", "side": "blue", "name": PLAN, "note": "mine"}, by="Zed")
    assert [(each["entry"], each["note"]) for each in zed.get(battle).json()["secrets"]] == [(3, "mine")]

    club.log(battle, {"type": "reveal", "side": "blue", "secret": PLAN}, kill("ada-1", "bo-1"), END, by="Zed")

    assert zed.get(battle + "result/").json()["score"] == {"red": 0, "blue": 1}
    assert NOTES not in zed.get(battle + "export/").text
    call_command("verify")


def test_a_battle_under_way_moves_to_the_stand_ins_name_and_list(club, battle):
    hand_over(club, by="Ada")
    page = battle.removeprefix("/api/v1")

    assert [club.clients[name].get("/api/v1/battles/").json()["count"] for name in ("Ada", "Bo", "Zed")] == [1, 0, 1]
    assert page in browser_of(club, "Zed").get("/battles/").text
    assert "Zed" in browser_of(club, "Ada").get(page).text


def test_history_names_who_offered_and_who_took_until_their_accounts_go(club, battle):
    hand_over(club, by="Ada")
    history = club.page + "history/"

    assert "Zed took Bo’s place, by a link from Ada." in browser_of(club, "Ada").get(history).text
    events = club.organiser.get(club.api + "events/").json()["results"][-2:]
    assert [(each["event"]["type"], each["by"]) for each in events] == [
        ("place-offered", "Ada"),
        ("handed-over", "Zed"),
    ]

    club.clients["Bo"].post("/api/v1/account/delete/", {"name": "Bo"})
    assert "Zed took a former player’s place" in browser_of(club, "Ada").get(history).text
