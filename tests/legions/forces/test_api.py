"""Legions and forces under /api/v1/."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from rest_framework.test import APIClient

from tests.legions.support import RULESET, a_document, a_force, a_player, pressing, setting
from tests.support.api import api_client_for

pytestmark = pytest.mark.django_db


@pytest.fixture
def force():
    return a_force(a_player())


@pytest.fixture
def api(force):
    return api_client_for(force.owner)


def at(force, route=""):
    return f"/api/v1/forces/{force.pk}/{route}"


def test_a_legions_titan_is_fielded_by_pressing_a_button_of_the_layout(api):
    legion = api.post("/api/v1/legions/", {"name": "Ash Walkers", "ruleset": RULESET}).json()["id"]
    titan = api.post(f"/api/v1/legions/{legion}/titans/", {"name": "Iron Vigil", "kind": "reaver"}).json()
    api.patch(f"/api/v1/legions/{legion}/titans/{titan['id']}/", {"crew": {"experience": 20}})
    made = api.post("/api/v1/forces/", {"force": {"ruleset": RULESET, "name": "Van"}, "legion": legion}).json()
    address = f"/api/v1/forces/{made['id']}/"
    buttons = api.get(f"{address}layout/").json()["panels"][-1]["buttons"]

    reply = api.post(f"{address}edits/", next(b["sends"] for b in buttons if b["label"] == "Add Reaver")).json()

    [unit] = reply["force"]["reinforcements"]
    assert (unit["id"], unit["name"], unit["crew"]) == (titan["id"], "Iron Vigil", {"experience": 20})
    assert reply["report"]["faults"]


def test_a_repeated_key_adds_nothing(api, force):
    copy = pressing(force, "Ember", "Copy")
    replies = [api.post(at(force, "edits/"), copy, headers={"Idempotency-Key": "one"}) for _ in range(2)]
    assert [reply.json()["version"] for reply in replies] == [2, 2]


def test_a_change_meant_for_an_older_version_conflicts(api, force):
    assert api.put(at(force, "?seen=1"), {"force": a_document() | {"limit": 500}}).status_code == 200
    assert api.post(at(force, "undo/?seen=1")).status_code == 409
    assert "limit" not in api.post(at(force, "undo/?seen=2")).json()["force"]


def test_the_history_comes_in_pages_and_any_version_can_be_restored(api, force):
    for limit in (500, 600, 700):
        api.post(at(force, "edits/"), setting(force, "Patrol", "limit", limit))
    page = api.get(at(force, "versions/?limit=2&offset=1")).json()
    assert (page["count"], [change["number"] for change in page["results"]]) == (4, [3, 2])
    assert api.get(at(force, "versions/?offset=9")).json()["results"] == []
    assert api.post(at(force, "restore/"), {"version": 2}).json()["force"]["limit"] == 500


@pytest.mark.parametrize("edit", [{}, [], {"at": "nowhere", "do": "copy"}, {"at": 1, "set": None}])
def test_an_edit_that_was_not_offered_is_refused(api, force, edit):
    assert api.post(at(force, "edits/"), edit).status_code == 400
    assert api.get(at(force)).json()["version"] == 1


def test_a_roster_is_previewed_from_a_file_or_text_and_not_stored(api):
    text = json.dumps(a_document())
    file = SimpleUploadedFile("patrol.json", text.encode("utf-16"))
    from_file = api.post("/api/v1/forces/preview/", {"file": file}, format="multipart").json()
    assert from_file == api.post("/api/v1/forces/preview/", {"text": text}).json()
    assert from_file["report"]["legal"]
    assert api.get("/api/v1/forces/").json()["count"] == 1


def test_sharing_lets_others_read_and_clone_and_no_more(api, force):
    other, legion = api_client_for(a_player("bo")), f"/api/v1/legions/{force.legion_id}/"
    assert other.get(at(force)).status_code == other.post(at(force, "clone/")).status_code == 404

    api.patch(at(force), {"shared": True})

    assert APIClient().get(at(force)).json()["name"] == "Patrol"
    assert APIClient().patch(at(force), {"shared": False}).status_code == 401
    assert other.post(at(force, "clone/")).status_code == 201
    refused = [
        other.put(at(force), {"force": a_document()}),
        other.patch(at(force), {"archived": True}),
        *(other.post(at(force, route), {"version": 1}) for route in ("edits/", "undo/", "restore/")),
        *(other.get(address) for address in (at(force, "layout/"), at(force, "versions/"), legion, f"{legion}titans/")),
        other.post("/api/v1/forces/", {"force": a_document(), "legion": force.legion_id}),
    ]
    assert {reply.status_code for reply in refused} == {404}


def test_the_schema_describes_a_force(api):
    schema = api.get("/api/v1/schema/", headers={"Accept": "application/json"}).json()
    assert {"get", "put", "patch", "delete"} == set(schema["paths"]["/api/v1/forces/{force_id}/"])
    assert "report" in schema["components"]["schemas"]["ForceDetail"]["required"]
