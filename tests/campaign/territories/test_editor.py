"""The organiser makes the map, and everyone reads it."""

from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import ExifTags, Image

from campaign.territories.labels import lines_of, widths_for
from eventlog.dispatch import catch_up
from eventlog.models import FreeText


@pytest.fixture
def ada(league):
    league.decree("economy-set", economy={"armoury": True, "territories": True})
    return league.browser("Ada")


def the_map(league, query=""):
    found = league.organiser.get(f"{league.api}map/{query}").json()
    return found | {"territories": {each["name"]: each for each in found["territories"]}}


def photograph(size=(2400, 1800)):
    file, exif = BytesIO(), Image.Exif()
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitudeRef: "N"}
    Image.new("RGB", size, "olive").save(file, "JPEG", exif=exif)
    return SimpleUploadedFile("map.jpg", file.getvalue())


def test_one_form_renames_moves_and_gives_effects_and_the_holder_stays(league, ada):
    league.decree("ceded", territory="Star Port", member=2)
    typed = {"do": "save", "key": "k", "name": "Void & <Dock>", "x": 30, "y": 60, "limit": 50, "rule": "Re-roll <one>."}
    for _ in range(2):
        assert ada.post(league.page + "map/edit/?territory=Star+Port", typed).status_code == 302
    dock = the_map(league)["territories"]["Void & <Dock>"]
    assert (dock["holder"], dock["effects"]["limit"]) == (2, 50)
    assert "Void & <Dock>" in league.organiser.get(league.api + "economy/").json()["map"]

    league.decree("configured", settings={"limits": [1000]})
    pairing = league.browser("Cy").get(f"{league.page}fixtures/{league.pair()}/").text
    assert "+50 to the points limit · Re-roll &lt;one&gt;." in pairing
    assert "1,050" in pairing


def test_adding_a_name_that_the_map_has_is_refused_and_moves_nothing(league, ada):
    before = the_map(league)
    refused = ada.post(league.page + "map/edit/", {"do": "save", "name": "Star Port", "x": 5, "y": 5})
    assert (refused.status_code, "twice" in refused.text, the_map(league)) == (400, True, before)


def test_another_land_changes_the_borders_but_not_the_holders(league, ada):
    league.decree("ceded", territory="Star Port", member=2)
    before = the_map(league)["territories"]
    league.decree("map-drawn", seed=5)
    after = the_map(league)["territories"]
    assert after["Star Port"]["holder"] == 2
    assert [each["neighbours"] for each in after.values()] != [each["neighbours"] for each in before.values()]


def test_a_picture_loses_its_location_and_can_be_replaced_and_removed_for_good(league, ada):
    for _ in range(2):
        ada.post(league.page + "map/upload/", {"picture": photograph()})
    served = Image.open(BytesIO(league.browser("Bo").get(league.page + "map/picture/").content))
    assert (served.size, dict(served.getexif()), FreeText.objects.count()) == ((1600, 1200), {}, 1)

    ada.post(league.page + "map/edit/", {"do": "unpicture"})
    assert ada.get(league.page + "map/picture/").status_code == 404
    assert (the_map(league)["picture"], FreeText.objects.count()) == (False, 0)


def test_a_sliver_of_a_picture_is_refused(league, ada):
    assert "too narrow" in ada.post(league.page + "map/upload/", {"picture": photograph((900, 100))}, follow=True).text


def test_a_map_on_a_picture_survives_export_and_import(league, ada):
    ada.post(league.page + "map/upload/", {"picture": photograph((400, 300))})
    league.decree("neighbours-set", territory="Star Port", neighbours=["South Gate"])
    file = BytesIO(b"".join(league.organiser.get(league.api + "export/")))
    copy = league.organiser.post("/api/v1/campaigns/import/", {"file": file}, format="multipart").json()["id"]
    for part in ("map/", "map/picture/"):
        assert (
            league.organiser.get(f"/api/v1/campaigns/{copy}/{part}").content
            == league.organiser.get(league.api + part).content
        )


def test_the_page_and_the_api_step_back_through_the_rounds(league, ada):
    league.decree("ceded", territory="Star Port", member=3)
    game = league.pair()
    ada.post(league.page + "map/", {"fixture": game, "territory": "Star Port"})
    league.report("Bo", game, scores=[5, 0])
    league.organiser.post(league.api + "rounds/", {"round": 2})
    catch_up()

    assert [the_map(league, f"?round={each}")["territories"]["Star Port"]["holder"] for each in (0, 1, 9)] == [3, 2, 2]
    assert the_map(league, "?round=1")["changes"] == [
        {"territory": "Star Port", "holder": 2, "side": None, "fixture": game}
    ]
    assert "Star Port: Cy" in ada.get(league.page + "map/?round=0").text
    assert "Star Port: Bo, changed hands" in ada.get(league.page + "map/?round=1&territory=Star+Port").text
    assert "Star Port: Bo" in ada.get(league.page).text


def test_names_that_would_cover_each_other_show_only_on_a_wider_map():
    assert widths_for({"Cinder Flats": (20, 50), "North Spire": (70, 50)}, 100) == {
        "Cinder Flats": 290,
        "North Spire": 290,
    }
    assert widths_for({"Cinder Flats": (45, 50), "North Spire": (53, 50)}, 100)["Cinder Flats"] == 580
    assert lines_of("The Great Ash Wastes") == ["The Great", "Ash Wastes"]


def test_a_phone_shows_every_name_on_the_map_that_a_campaign_starts_with(league, ada):
    assert not ada.get(league.page + "map/").context["map"].crowded
