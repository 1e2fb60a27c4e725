"""Entering, sharing and changing a mission through the pages, with no scripts."""

import json
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from catalogues import files, history, services
from catalogues.missions.forms import MissionForm, typed_from
from catalogues.missions.services import MOST_DRAFT_PICTURES, store_picture
from catalogues.models import Catalogue, Edition, MissionPicture, document_in
from rules_core.missions.library import KIND
from rules_core.registry import rulesets
from tests.catalogues.support import card, save
from tests.journeys.visitor import Visitor, _filled, _Tree
from tests.legions.support import a_player

SAVE = "Save the mission"


def saved(name):
    return Catalogue.objects.get().game.forces.missions().named(name)


def photograph(colour="red"):
    notes, file = Image.Exif(), BytesIO()
    notes[0x010E] = "Taken at home"
    Image.new("RGB", (40, 30), colour).save(file, "JPEG", exif=notes)
    return SimpleUploadedFile("map.jpg", file.getvalue())


def refused(visitor, answers):
    """Saves, and gives each fault by the name of its field."""
    response = visitor.client.post(visitor.url, _filled(next(visitor.page.all("form")), {}) | answers)
    assert response.status_code == 400
    visitor.page = _Tree(response.text).path[0]
    errors = (each for each in visitor.page.all("p") if each.attrs.get("class") == "error")
    return {each.attrs.get("id", "").removeprefix("id_").removesuffix("_error"): each.text for each in errors}


def editing(catalogue, key):
    visitor = Visitor()
    visitor.client.force_login(catalogue.owner)
    return visitor.open(f"{catalogue.get_absolute_url()}cards/{KIND}/{key}/").follow("Edit")


def test_a_name_and_text_are_enough_and_start_one_catalogue_however_often_they_are_sent(editor):
    for _ in range(2):
        editor.open("/missions/new/").press(SAVE, {"name": "Ash Road", "text": "Hold it.\r\nOr not."})
    mission = saved("Ash Road")
    assert (mission.text, mission.typed, mission.deployment) == ("Hold it.\nOr not.", True, None)
    assert history.versions(Catalogue.objects.get())[0].number == 2
    assert "To share it" in editor.page.text


def test_objectives_effects_and_a_map_are_entered_row_by_row(editor):
    editor.press("Add an objective", {"name": "Spine", "rounds": "5", "layout": "corners", "pattern": "spine"})
    first = {"name": "Markers", "points": "2", "from_round": "2", "most_a_round": "3"}
    editor.press("Done", {f"objectives-0-{name}": value for name, value in first.items()})
    assert "up to 3 a round, from round 2" in editor.page.text
    editor.press("Add an objective").press("Add an effect").press("Add a modifier", {"effects-0-name": "Fog"})
    editor.press("Add a marker", {"effects-0-modifiers-0-roll": "hit", "effects-0-modifiers-0-change": "-1"})
    editor.press(SAVE, {"markers-0-across": "3", "markers-0-down": "4", "markers-0-label": "Shrine"})
    mission = saved("Spine")
    assert [(each.name, each.points, each.most_a_round) for each in mission.objectives] == [("Markers", 2, 3)]
    assert [(boon.on, boon.amount) for boon in mission.boons] == [("hit", -1)]
    assert "4: Shrine" in editor.page.text


@pytest.mark.parametrize("game", rulesets(), ids=lambda game: game.id)
def test_the_editor_can_hold_every_shipped_mission(game):
    for mission in game.forces.missions().offered:
        form = MissionForm(typed_from(mission, game), game)
        form.check()
        assert not form.faulty
        for field in ("name", "text", "rounds", "objectives", "effects", "deployment", "secrets_each", "most_titans"):
            assert getattr(form.value, field) == getattr(mission, field)


def test_every_fault_shows_at_once_and_the_text_and_picture_are_kept(editor):
    editor.press("Add an objective").press("Add a band").press("Add a band").press("Add a marker")
    bands = {"objectives-0-bands-0-least": 5, "objectives-0-bands-0-points": "x", "objectives-0-bands-1-least": 2}
    typed = {"name": "Hold the Ridge", "text": "Long story", "rounds": 3, "objectives-0-from_round": 4} | bands
    faults = refused(editor, typed | {"objectives-0-bands-1-points": 1, "width": 0, "upload": photograph()})
    assert faults.keys() == {
        "name",
        "objectives-0-name",
        "objectives-0-from_round",
        "objectives-0-bands-0-points",
        "width",
        "",
    }
    assert "Bands must rise" in faults[""]
    editor.press("Remove").press(SAVE, {"name": "Ridge", "width": "48"})
    assert saved("Ridge").text == "Long story"
    (picture,) = (each.attrs["src"] for each in editor.page.all("img") if "/pictures/" in each.attrs["src"])
    served = Visitor().client.get(picture).content
    assert Image.open(BytesIO(served)).size == (40, 30)
    assert b"Taken at home" not in served


def test_a_file_that_is_no_picture_is_refused_beside_its_field(editor):
    assert "not a whole picture" in refused(editor, {"name": "A", "upload": SimpleUploadedFile("a.jpg", b"text")})[""]
    assert not Catalogue.objects.exists()


def test_only_the_last_few_unsaved_pictures_are_kept_and_a_saved_one_goes_with_its_account(editor, ada):
    editor.press(SAVE, {"name": "Pictured", "upload": photograph()})
    for shade in range(MOST_DRAFT_PICTURES + 2):
        store_picture(owner=ada, upload=photograph((0, 30 * shade, 0)).read(), draft=True)
    assert MissionPicture.objects.count() == MOST_DRAFT_PICTURES + 1
    assert MissionPicture.objects.filter(pk=saved("Pictured").picture).exists()
    ada.delete()
    assert "/pictures/" not in Visitor().client.get(editor.url).text


def test_a_blank_is_filled_in_once_and_edited_after_that(editor):
    blank = "/missions/titanicus-2018/vitalcargo/"
    editor.open(blank).follow("Fill in").press(SAVE, {"text": "From our book"})
    assert "as a club has entered it" in editor.page.text
    assert editor.open(blank).follow("Fill in").url.endswith("/missions/vitalcargo/edit/")
    editor.follow("Cancel").press("Back to the shipped card")
    assert saved("Vital Cargo").unfilled


def test_a_copy_is_the_clubs_own_and_can_be_retired(editor):
    editor.open("/missions/?ruleset=titan-legions").follow("Dying Beacons").follow("Copy").press(SAVE)
    copy, original = saved("Dying Beacons (copy)"), saved("Dying Beacons")
    assert (copy.source, copy.objectives, copy.deployment) == ("house", original.objectives, original.deployment)
    editor.press("Retire")
    assert saved(copy.name).retired


def test_a_link_lets_another_player_add_it_to_their_missions(editor):
    editor.press(SAVE, {"name": "Ash Road"})
    friend = Visitor()
    friend.client.force_login(a_player("bo"))
    assert "Ash Road" not in friend.open("/missions/").page.text
    assert "Ash Road" in friend.open(editor.url).press("Add to my missions").page.text
    assert friend.url.startswith("/missions/")


def test_two_editors_keep_each_others_changes_and_are_told_when_they_cross(catalogue):
    save(catalogue, KIND, "Ash Road", text="First")
    one, other = editing(catalogue, "ashroad"), editing(catalogue, "ashroad")
    one.press(SAVE, {"text": "One’s", "rounds": "4"})
    refused(other, {"text": "The other’s"})
    assert "text changed while you were editing" in other.page.text
    assert saved("Ash Road").text == "One’s"
    other.press(SAVE)
    assert (saved("Ash Road").text, saved("Ash Road").rounds) == ("The other’s", 4)


def test_editing_keeps_a_rule_that_the_form_cannot_show(catalogue):
    boons = [{"on": "hit", "amount": 1, "ask": "Is it dark?"}]
    save(catalogue, KIND, "Night", effects=[{"name": "Dark", "boons": boons}])
    editing(catalogue, "night").press(SAVE, {"effects-0-text": "Hard to see."})
    assert card(catalogue, KIND, "Night")["effects"] == [{"name": "Dark", "text": "Hard to see.", "boons": boons}]


def test_the_api_stores_a_picture_and_a_file_carries_its_name(client, ada, catalogue):
    client.force_login(ada)
    picture = client.post("/api/v1/missions/pictures/", {"picture": photograph()}).json()["picture"]
    save(catalogue, KIND, "Ash Road", picture=picture)
    listed = client.get("/api/v1/missions/").json()["results"][0]
    assert (listed["catalogue"], listed["card"]) == (str(catalogue.pk), {"name": "Ash Road", "picture": picture})
    other = services.create_catalogue(owner=ada, name="Other", ruleset=catalogue.ruleset)
    services.load_cards(catalogue=other, actor=ada, cards=files.card_set_of(catalogue).cards)
    assert card(other, KIND, "Ash Road")["picture"] == picture


def test_a_catalogue_from_before_there_were_missions_takes_one(catalogue, editor):
    cards = {kind: held for kind, held in document_in(catalogue.base_id).items() if kind != KIND}
    old = Edition.objects.create(digest="0" * 64, ruleset=catalogue.ruleset, text=json.dumps(cards))
    Catalogue.objects.update(base=old, edition=old)
    editor.press(SAVE, {"name": "Ash Road"})
    assert files.card_set_of(Catalogue.objects.get()).cards == {KIND: [{"name": "Ash Road"}]}
    assert saved("Hold the Ridge").source == "ours"


def test_a_mission_is_kept_in_the_catalogue_that_is_chosen(ada, catalogue, editor):
    league = services.create_catalogue(owner=ada, name="League", ruleset=catalogue.ruleset)
    editor.open(f"{league.get_absolute_url()}new/{KIND}/").press(SAVE, {"name": "Ash Road"})
    assert editor.url == f"{league.get_absolute_url()}missions/ashroad/"


def test_the_card_editors_addresses_lead_to_the_mission_editor(client, catalogue):
    client.force_login(catalogue.owner)
    before, cards = catalogue.version, f"{catalogue.get_absolute_url()}cards/{KIND}/"

    posted = client.post(f"{cards}holdtheridge/", {"card.rounds": "1"})
    new = client.get(reverse("catalogues:new_card", args=[catalogue.pk, KIND]), follow=True)

    assert posted.url == reverse("catalogues:mission", args=[catalogue.pk, "holdtheridge"])
    assert SAVE in new.text
    assert Catalogue.objects.get().version == before
