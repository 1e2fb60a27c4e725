"""Offering a one-off by a link, and accepting it."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta

import pytest
from django.db import connections
from django.test import Client
from django.utils import timezone

from battles.invitations import services
from battles.models import Battle, Invitation
from rules_core.refusal import Refusal
from tests.campaign.club import END, kill, warhounds
from tests.careers.players import WORTH, Player, ok
from titanledger.accounts.deletion import delete_account

pytestmark = pytest.mark.django_db

LEGIONS = {"ruleset": "titan-legions", "cards": [{"id": "r", "card": "Reaver"}]}


def secretive(name):
    return Player(name, warhounds(name) | {"stratagems": [f"Gambit of {name}"], "notes": f"Notes of {name}"})


@pytest.fixture
def ada():
    return secretive("Ada")


@pytest.fixture
def bo():
    return secretive("Bo")


def offer(host, **body):
    return ok(host.api.post("/api/v1/invitations/", {"force": host.force_id} | body))["invite"]


def accept(guest, invite, headers=None, **body):
    return guest.api.post(f"/api/v1/invitations/{invite}/accept/", {"force": guest.force_id} | body, headers=headers)


def battle_of(reply):
    return f"/api/v1/battles/{ok(reply)['id']}/"


def holdings(player):
    titans = ok(player.api.get(f"/api/v1/legions/{player.legion}/titans/"))
    return ok(player.api.get("/api/v1/forces/"))["count"], titans["count"]


@pytest.mark.parametrize("whole", [False, True])
def test_each_player_keeps_their_own_secrets_notes_and_titans(ada, bo, whole):
    invite = offer(ada, options={"rules": "advanced"}, **({"force": ada.force} if whole else {}))
    shown = Client().get(f"/play/{invite}/").text + bo.pages.get(f"/play/{invite}/").text
    assert ("440 points" in shown, "Advanced" in shown, " of Ada" in shown) == (True, True, False)

    reply = accept(bo, invite, **({"force": bo.force} if whole else {}))
    battle = battle_of(reply)
    assert (reply.status_code, " of Ada" in reply.text) == (201, False)
    for player, other in ((ada, bo), (bo, ada)):
        assert [secret["name"] for secret in ok(player.api.get(battle))["secrets"]] == [f"Gambit of {player.name}"]
        seen = player.api.get(f"{battle}export/").text + player.pages.get(battle.removeprefix("/api/v1")).text
        assert (f"Gambit of {other.name}" in seen, "Notes of" in seen, holdings(player)) == (False, False, (1, 2))
    assert Invitation.objects.get().hand == {}


def test_a_side_written_for_another_player_gives_the_starter_neither_its_secrets_nor_its_titans(ada, bo):
    battle = ada.start(bo, counts=True)
    assert "Gambit of Bo" not in ada.api.get(battle).text + ada.api.get(f"{battle}export/").text
    assert (holdings(ada), holdings(bo)) == ((1, 2), (1, 2))


def test_an_invitation_works_once_and_a_resent_acceptance_gets_its_battle(ada, bo):
    invite, key = offer(ada), {"Idempotency-Key": "k"}
    assert battle_of(accept(bo, invite, key)) == battle_of(accept(bo, invite, key))
    assert [accept(guest, invite).json()["code"] for guest in (bo, Player("Cy"))] == ["invitation_used"] * 2
    assert Battle.objects.count() == 1


def test_of_two_who_accept_at_once_the_second_starts_nothing(ada, bo):
    as_cy_read_it, cy = services.invitation_named(invite := offer(ada)), Player("Cy")
    ok(accept(bo, invite))
    with pytest.raises(Refusal, match="has been accepted"):
        services.accept(invitation=as_cy_read_it, guest=cy.user, force=cy.force, counts=True, key="k")
    assert Battle.objects.count() == 1


def test_a_refused_acceptance_leaves_the_invitation_open(ada, bo):
    invite = offer(ada)
    tries = [(ada, ada.force_id), (bo, LEGIONS), (bo, ada.force_id), (bo, {"ruleset": "titanicus-2018"})]
    codes = [accept(guest, invite, force=force).json()["code"] for guest, force in tries]
    assert codes == ["own_invitation", "wrong_ruleset", "unknown_force", "no_units"]
    ok(accept(bo, invite))


@pytest.mark.parametrize(
    ("options", "code"), [({"sides": "3"}, "unknown_option"), ({"mission": "picnic"}, "unknown_mission")]
)
def test_bad_options_are_refused_to_the_host(ada, options, code):
    assert ada.api.post("/api/v1/invitations/", {"force": ada.force_id, "options": options}).json()["code"] == code


def test_a_copy_of_the_guests_titans_does_not_cost_them_their_careers(ada, bo):
    battle = battle_of(accept(bo, offer(ada, force=bo.force, counts=True)))
    assert len({unit["name"] for unit in ok(bo.api.get(battle))["units"].values()}) == 4
    bo.log(battle, kill(f"{bo.first}~2", bo.first), END)
    assert bo.experience() == WORTH


@pytest.mark.parametrize(("offered", "taken"), [(True, True), (True, False), (False, True)])
def test_a_career_takes_a_game_only_if_it_was_offered_as_counting_and_its_player_said_so(ada, bo, offered, taken):
    battle = battle_of(accept(bo, offer(ada, counts=offered), counts=taken))
    bo.log(battle, kill(ada.first, bo.first, fate="fell"), END)
    assert (bo.experience(), ada.career()["alive"]) == (WORTH if offered and taken else 0, True)


def test_the_force_plays_as_it_was_offered(ada, bo):
    invite = offer(ada)
    ok(ada.api.put(f"/api/v1/forces/{ada.force_id}/", {"force": ada.force | {"reinforcements": []}}))
    ok(ada.api.patch(f"/api/v1/forces/{ada.force_id}/", {"archived": True}))
    assert len(ok(accept(bo, invite))["units"]) == 4


@pytest.mark.parametrize("how", ["withdrawn", "expired", "account deleted"])
def test_an_invitation_that_is_over_starts_nothing(ada, bo, how):
    invite = offer(ada)
    if how == "withdrawn":
        ada.pages.post(f"/play/{invite}/withdrawal/")
    elif how == "expired":
        Invitation.objects.update(expires=timezone.now() - timedelta(seconds=1))
    else:
        delete_account(user=ada.user)
    assert (accept(bo, invite).status_code, "is over" in bo.pages.get(f"/play/{invite}/").text) == (404, True)
    offer(bo)
    assert [invitation.host for invitation in Invitation.objects.all()] == [bo.user]


def test_a_player_has_only_so_many_open(ada, monkeypatch):
    monkeypatch.setattr(services, "MOST_OPEN", 1)
    body, key = {"force": ada.force_id}, {"Idempotency-Key": "k"}
    first, again = (ok(ada.api.post("/api/v1/invitations/", body, headers=key)) for _ in range(2))
    assert first["url"] == again["url"] == f"http://testserver/play/{first['invite']}/"
    assert ada.api.post("/api/v1/invitations/", body).json()["code"] == "too_many_invitations"


def test_a_newcomer_signs_up_pastes_a_list_and_the_hosts_page_moves_on(ada):
    asked = {"own": ada.force_id, "rules": "basic", "mission": "open", "counts": "on"}
    link, guest = ada.pages.post("/battles/new/", asked).url, Client()
    assert ("<svg" in ada.pages.get(link).text, link in ada.pages.get("/battles/").text) == (True, True)
    assert ada.pages.get(f"{link}news/").status_code == 204

    assert guest.post("/signup/", {"username": "Cy", "password": "a long password", "next": link}).url == link
    first, again = (guest.post(link, {"text": json.dumps(warhounds("Cy"))}).url for _ in range(2))
    assert first == again == ada.pages.get(f"{link}news/")["HX-Redirect"] == Battle.objects.get().get_absolute_url()
    assert guest.get("/api/v1/forces/").json()["count"] == 1
    assert ada.pages.post(f"{link}withdrawal/", follow=True).redirect_chain[-1][0] == f"{first}set-up/"


def test_the_host_is_told_if_no_other_phone_can_open_the_address(ada):
    link = f"/play/{offer(ada)}/"
    told = [
        "Only this computer" in ada.pages.get(link, HTTP_HOST=host).text for host in ("localhost:8000", "testserver")
    ]
    assert told == [True, False]


@pytest.mark.django_db(transaction=True)
def test_of_several_who_accept_at_once_only_one_plays(ada):
    invite, guests = offer(ada), [secretive(name) for name in ("Bo", "Cy", "Di", "Ed")]

    def accept_now(guest):
        with closing(connections["default"]):
            return accept(guest, invite).status_code

    with ThreadPoolExecutor(len(guests)) as pool:
        statuses = sorted(pool.map(accept_now, guests))

    assert (statuses, Battle.objects.count()) == ([201, 400, 400, 400], 1)
