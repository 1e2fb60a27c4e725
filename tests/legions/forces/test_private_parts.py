"""A shared force shows its notes and stratagems to its owner alone."""

import re

import pytest
from django.contrib.auth.models import User
from django.test import Client

from legions.models import Force
from legions.rosters.reader import read_force
from tests.access.walking import routes_of
from tests.campaign.club import warhounds
from tests.legions.rosters.samples import BATTLESCRIBE_TEXT
from tests.support.api import api_client_for

pytestmark = pytest.mark.django_db

PRIVATE = {"stratagems": ["Xyzzy Gambit"], "notes": "Plugh on the left flank"}
UNSETTLED = {"unsettled": ["“Xyzzy Gambitt” was not recognised.", "“Nots: Plugh” was not recognised."]}
SECRET = re.compile("xyzzy|plugh", re.IGNORECASE)


def shared_force(document):
    owner = api_client_for(User.objects.create_user("Ada"))
    force_id = owner.post("/api/v1/forces/", {"force": document}).json()["id"]
    owner.patch(f"/api/v1/forces/{force_id}/", {"shared": True})
    return owner, force_id


def browser_of(user):
    browser = Client()
    browser.force_login(user)
    return browser


def routes_that_tell(browser, force_id):
    routes = [route for route in routes_of() if re.findall("<.*?>", route) == ["<force_id>"]]
    replies = {route: browser.get(route.replace("<force_id>", force_id), follow=True) for route in routes}
    assert sum(reply.status_code == 200 for reply in replies.values()) >= 8
    return {route for route, reply in replies.items() if SECRET.search(reply.text)}


@pytest.mark.parametrize(
    "document",
    [warhounds("Ada") | PRIVATE, {"ruleset": "titan-legions", "notes": "Plugh"}, warhounds("Ada") | UNSETTLED],
)
def test_no_route_shows_them_to_anyone_but_the_owner(document):
    _, force_id = shared_force(document)

    assert routes_that_tell(Client(), force_id) == set()
    assert routes_that_tell(browser_of(User.objects.create_user("Bo")), force_id) == set()
    assert routes_that_tell(browser_of(User.objects.get(username="Ada")), force_id) >= {
        "/forces/<force_id>/sheet/",
        "/forces/<force_id>/download/",
        "/api/v1/forces/<force_id>/",
        "/api/v1/forces/<force_id>/text/",
    }
    assert not SECRET.search(str(Force.objects.get().document))


def test_others_still_see_a_fault_for_each_unsettled_line():
    _, force_id = shared_force(warhounds("Ada") | UNSETTLED)

    page = Client().get(f"/forces/{force_id}/sheet/").context

    assert [fault.code for fault in page["report"].faults].count("unsettled") == 2
    assert not page["private_text"]


@pytest.mark.parametrize("keep_unknown", [False, True])
def test_a_misspelt_stratagem_is_a_fault_that_only_the_owner_can_read(keep_unknown):
    text = BATTLESCRIBE_TEXT.replace("Loyalist", "Loyalist\nOrbitl Lance Strike")
    owner, force_id = shared_force(read_force(text.encode(), keep_unknown=keep_unknown).force)

    [line] = owner.get(f"/api/v1/forces/{force_id}/").json()["force"]["unsettled"]

    assert "Did you mean the stratagem Orbital Lance Strike?" in line
    assert "Lance Strike" not in Client().get(f"/forces/{force_id}/download/").text


def test_only_the_owners_clone_has_them():
    owner, force_id = shared_force(warhounds("Ada") | PRIVATE)
    stranger = api_client_for(User.objects.create_user("Bo"))

    own, other = (each.post(f"/api/v1/forces/{force_id}/clone/").json()["force"] for each in (owner, stranger))

    assert own.items() >= PRIVATE.items()
    assert not other.keys() & PRIVATE.keys()


def test_they_last_through_an_edit_and_come_back_with_an_undo():
    owner, force_id = shared_force(warhounds("Ada") | PRIVATE)
    address = f"/api/v1/forces/{force_id}/"

    edited = owner.post(address + "edits/", {"at": "force", "set": "name", "value": "Vanguard"}).json()["force"]
    replaced = owner.put(address, {"force": warhounds("Ada")}).json()["force"]
    undone = owner.post(address + "undo/").json()["force"]

    assert [force.items() >= PRIVATE.items() for force in (edited, replaced, undone)] == [True, False, True]


def test_the_text_that_the_owner_copies_for_a_chat_leaves_them_out():
    _, force_id = shared_force(warhounds("Ada") | PRIVATE)

    page = browser_of(User.objects.get()).get(f"/forces/{force_id}/sheet/").context

    assert [bool(SECRET.search(page[text])) for text in ("text", "private_text")] == [False, True]


@pytest.mark.parametrize("lines", [{}, UNSETTLED])
def test_a_battle_takes_the_hand_as_secrets_and_never_the_notes_or_unsettled_lines(lines):
    _, force_id = shared_force(warhounds("Ada") | PRIVATE | lines)
    browser = browser_of(User.objects.get())

    battle = browser.post(
        "/battles/new/",
        {"way": "both", "own": force_id, "other": force_id, "key": "k", "mission": "open", "rules": "advanced"},
    ).url

    assert {secret["name"] for secret in browser.get(f"/api/v1{battle}").json()["secrets"]} == {"Xyzzy Gambit"}
    assert "Plugh" not in browser.get(f"/api/v1{battle}export/").text
