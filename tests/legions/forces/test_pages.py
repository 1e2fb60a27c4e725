"""The legion and force pages, without a browser."""

import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from legions.forces import services
from legions.models import Force, Titan
from legions.titans.services import create_legion, update_titan
from rules_core.registry import rulesets
from tests.legions.support import RULESET, a_document, a_force, a_player, names_in, panel_titled, pressing

pytestmark = pytest.mark.django_db


@pytest.fixture
def force(client):
    force = a_force(a_player())
    client.force_login(force.owner)
    return force


def at(name, force):
    return reverse(f"legions:{name}", args=[force.pk])


def field(force, title, name, value):
    return {"at": panel_titled(force, title).key, "set": name, "value": value}


def test_a_player_founds_a_legion_and_adds_a_titan_with_its_crew(client):
    client.force_login(a_player())
    legion = client.post("/legions/", {"name": "Ash Walkers", "ruleset": RULESET}).url
    client.post(legion, {"name": "Iron Vigil", "kind": "Reaver", "princeps": "Orla"})
    typed = {"name": "Iron Vigil", "princeps": "Orla", "experience": "21", "honours": "lucky\r\n\r\naccurate (Left)"}

    page = client.post(f"{Titan.objects.get().get_absolute_url()}edit/", typed, follow=True).text

    assert all(word in page for word in ("Ash Walkers", "Orla", "Veteran", "Lucky", "Accurate (left)"))


def test_an_unknown_honour_is_refused_and_stays_in_the_form(client, force):
    response = client.post(
        f"{Titan.objects.get().get_absolute_url()}edit/", {"name": "Cinder", "honours": "Invincible"}
    )
    assert response.status_code == 400
    assert "no battle honour “Invincible”" in response.text
    assert 'value="Cinder"' in response.text
    assert Titan.objects.get().name == "Ember"


@pytest.mark.parametrize(
    ("onward", "done"),
    [
        ("/campaigns/", "/campaigns/"),
        ("//elsewhere.example/", None),
        ("javascript:go()", None),
        ("home", None),
    ],
)
def test_the_builder_leads_onward_only_within_the_site(client, force, onward, done):
    page = client.post(f"/forces/new/?next={onward}", {"legion": force.legion_id}, follow=True).text
    assert re.findall(r'href="([^"]*)">Done</a>', page) == ([done] if done else [])


@pytest.mark.parametrize("game", [game.id for game in rulesets()])
def test_a_new_force_starts_with_the_limit_that_its_link_gave(client, game):
    client.force_login(a_player())
    address = f"/forces/new/?ruleset={game}&limit=1750"
    assert 'value="1750"' in client.get(address).text
    assert ">0</strong> of 1,750" in client.post(address, {"limit": 1750}, follow=True).text


def test_a_legion_is_asked_for_only_where_a_game_has_several(client, force):
    assert force.legion.name not in client.get("/forces/new/").text
    second = create_legion(owner=force.owner, name="Ash Walkers", ruleset=RULESET)
    assert "(2018) · Ash Walkers" in client.get("/forces/new/").text
    client.post("/forces/new/", {"legion": second.pk})
    assert second.forces.count() == 1


def test_a_shared_list_shows_a_fault_beside_its_titan(client, force):
    unarmed = a_force(force.owner, weapons={})
    listing = client.get(at("sheet", unarmed)).context["listing"]
    assert (len(listing.units[0].faults), listing.faults) == (2, [])


def test_a_field_saves_without_scripts(client, force):
    assert client.post(at("edit", force), field(force, "Patrol", "limit", "500")).url == force.get_absolute_url()
    assert Force.objects.get().document["limit"] == 500


def test_a_refused_field_keeps_what_was_typed(client, force):
    response = client.post(at("edit", force), field(force, "Ember", "name", "x" * 150))
    assert response.status_code == 400
    assert "x" * 150 in response.text
    assert "1 to 120 characters" in response.text
    assert names_in(force) == ["Ember"]


def test_a_field_of_a_titan_that_was_removed_elsewhere_says_so(client, force):
    stale = field(force, "Ember", "name", "Cinder")
    services.edit_force(force=force, edit=pressing(force, "Ember", "Remove"))
    assert "may have been removed" in client.post(at("edit", force), stale).text


def test_a_button_sent_twice_acts_once(client, force):
    for _ in range(2):
        client.post(at("edit", force), {"key": "once", "sends": json.dumps(pressing(force, "Ember", "Copy"))})
    assert names_in(Force.objects.get()) == ["Ember", "Warhound 1"]


def test_the_history_lists_changes_and_restores_one(client, force):
    client.post(at("edit", force), field(force, "Patrol", "limit", "500"))
    assert "Points limit: 500" in client.get(at("history", force)).text
    assert client.post(at("history", force), {"version": 9}).status_code == 400
    client.post(at("history", force), {"version": 1})
    assert "limit" not in Force.objects.get().document


def test_a_name_stays_text(client, force):
    update_titan(titan=Titan.objects.get(), name="<b>Ember</b>")
    for address in (at("force", force), at("sheet", force), force.legion.get_absolute_url()):
        page = client.get(address).text
        assert "&lt;b&gt;Ember" in page
        assert "<b>" not in page


def test_a_force_is_private_until_shared_and_never_anothers_to_change(client, force):
    client.force_login(a_player("bo"))
    assert {client.get(at(name, force)).status_code for name in ("force", "sheet", "download")} == {404}
    assert client.post(at("clone", force)).status_code == 404

    services.set_visibility(force=force, shared=True)

    assert {client.post(at(name, force)).status_code for name in ("edit", "undo", "visibility", "history")} == {404}
    assert client.get(force.legion.get_absolute_url()).status_code == 404
    assert "Patrol" not in client.get("/forces/").text
    client.logout()
    assert "Ember" in client.get(at("force", force), follow=True).text


def test_the_link_to_copy_is_the_force_s_own(client, force):
    page = client.post(at("visibility", force), {"shared": "yes"}, follow=True).text
    assert f'data-copy="http://testserver{at("sheet", force)}"' in page


def test_a_download_pastes_back_as_the_same_force(client, force):
    preview = client.post("/forces/upload/", {"text": client.get(at("download", force)).text})
    assert Force.objects.count() == 1

    kept = {"force": preview.context["form"]["force"].value(), "legion": force.legion_id}
    assert client.post("/forces/upload/keep/?next=/campaigns/", kept).url == "/campaigns/"
    assert [saved.document for saved in Force.objects.all()] == [force.document] * 2


def test_a_roster_shows_its_own_total_beside_ours(client, force, shared):
    with (shared / "data/rosters/titanicus-axiom-gryphonicus.rosz").open("rb") as roster:
        response = client.post("/forces/upload/", {"file": roster})
    assert response.text.count("1,675") == 2


def test_text_that_is_cut_off_is_refused_and_stays_in_the_form(client, force):
    response = client.post("/forces/upload/", {"text": json.dumps(a_document())[:-20]})
    assert response.status_code == 400
    assert "Ember" in response.text


def test_an_upload_over_five_megabytes_is_refused(client, force):
    response = client.post("/forces/upload/", {"file": SimpleUploadedFile("big.ros", b" " * (6 << 20))})
    assert "too large" in response.text
