"""Forces on their way in and out, and the catalogue that prices them."""

import json

import pytest
from django.urls import reverse

from catalogues.services import create_catalogue, save_cards
from legions.forces.selectors import layout_of
from legions.models import Force
from tests.legions.rosters.samples import BATTLESCRIBE_TEXT
from tests.legions.support import RULESET, a_force, a_player, names_in
from tests.support.api import api_client_for

pytestmark = pytest.mark.django_db


@pytest.fixture
def force(client):
    force = a_force(a_player())
    client.force_login(force.owner)
    return force


@pytest.fixture
def dearer(force):
    """A catalogue in which a Warhound costs 20 more."""
    catalogue = create_catalogue(owner=force.owner, name="Club prices", ruleset=RULESET)
    [chassis] = [kind for kind in catalogue.game.forces.cards() if kind.key == "chassis"]
    [hound] = [card for card in chassis.by_key().values() if card["name"] == "Warhound"]
    save_cards(catalogue=catalogue, actor=force.owner, cards={"chassis": [hound | {"points": hound["points"] + 20}]})
    return catalogue


def uploaded(client, text, keeping=None, **choices):
    """The force that is saved from a preview, as its page would send it back."""
    form = client.post(reverse("legions:upload"), {"text": text, **choices}).context["form"]
    sent = {field.name: field.value() for field in form if field.value()} | (keeping or {})
    address = client.post(reverse("legions:keep_upload"), sent).url
    return Force.objects.get(pk=address.split("/")[-2])


def test_the_text_for_a_chat_uploads_as_the_same_force(client, force):
    text = client.get(reverse("legions:sheet", args=[force.pk])).context["text"]
    copy = uploaded(client, text)
    assert (copy.name, copy.points, names_in(copy)) == (force.name, force.points, ["Ember"])


def test_an_unknown_line_is_kept_as_a_custom_item_only_if_asked(client, force):
    text = BATTLESCRIBE_TEXT.replace("Princeps Seniores", "Princeps Seniores, Brass Horn [15 Points]")
    plain, kept = uploaded(client, text), uploaded(client, text, {"keep_unknown": "on"})
    assert kept.points == plain.points + 15
    assert kept.legal
    assert not plain.legal


def test_a_saved_roster_is_illegal_until_its_unknown_item_is_settled(client, force):
    saved = uploaded(client, BATTLESCRIBE_TEXT.replace("Princeps Seniores", "Princeps Seniores, Brass Horn"))
    assert not saved.legal

    [button] = layout_of(saved).panels[0].panels[0].buttons
    client.post(reverse("legions:edit", args=[saved.pk]), {"sends": json.dumps(button.sends)})

    assert Force.objects.get(pk=saved.pk).legal


def test_an_upload_is_priced_from_the_catalogue_chosen(client, dearer):
    shipped, club = uploaded(client, BATTLESCRIBE_TEXT), uploaded(client, BATTLESCRIBE_TEXT, catalogue=dearer.pk)
    assert (club.catalogue, club.points) == (dearer, shipped.points + 40)


def test_a_force_takes_a_club_s_catalogue_and_gives_it_up_again(client, force, dearer):
    client.post(reverse("legions:catalogue", args=[force.pk]), {"catalogue": dearer.pk})
    api, address = api_client_for(force.owner), f"/api/v1/forces/{force.pk}/"

    shared = api.patch(address, {"shared": True}, format="json").json()
    assert (shared["catalogue"], shared["points"]) == (str(dearer.pk), force.points + 20)
    assert api.patch(address, {"catalogue": None}, format="json").json()["points"] == force.points
    assert api.patch(address, {"catalogue": str(force.pk)}, format="json").json()["code"] == "unknown_catalogue"


def test_a_download_with_a_changed_name_is_saved_as_previewed_on_its_catalogue(client, force, dearer):
    client.post(reverse("legions:catalogue", args=[force.pk]), {"catalogue": dearer.pk})
    text = client.get(f"/forces/{force.pk}/download/").text.replace("Ember", "Cinder")

    assert "renames <bdi>Ember" in client.post(reverse("legions:upload"), {"text": text}).text
    copy = uploaded(client, text)

    assert (names_in(copy), copy.catalogue, copy.points) == (["Cinder"], dearer, force.points + 20)


def test_the_api_asks_about_a_line_and_takes_the_answer(force):
    api, body = api_client_for(force.owner), {"text": "Warhound: Inferno Gun, Plasma Blastgnu"}

    [question] = api.post("/api/v1/forces/preview/", body, format="json").json()["questions"]
    body["answers"] = {question["written"]: question["nearest"][0]}
    report = api.post("/api/v1/forces/preview/", body, format="json").json()["report"]

    assert (report["points"], report["units"][0]["equipment"]) == (230, ["Inferno Gun", "Plasma Blast Gun"])
