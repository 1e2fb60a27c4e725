"""A campaign shows the picture and princeps that a Titan's legion gives it, and each life keeps its own."""

from importlib import import_module

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.forces.services import adopt_force
from campaign.models import Campaign, Member, Picture
from eventlog.dispatch import catch_up
from legions.models import Titan
from sitekit.pictures import reencoded
from tests.campaign.club import kill, warhounds
from tests.legions.showcase.owner import Owner, png, width_of


@pytest.fixture
def ada(db):
    ada = Owner()
    ada.picture, ada.record = (f"{part}/2/{ada.tag}/" for part in ("pictures", "titans"))
    return ada


def upload(client, address, width):
    assert client.post(address, {"picture": png(width)}, format="multipart").status_code == 204


def upgrade():
    import_module("campaign.migrations.0007_give_pictures_to_titans").give_pictures_to_titans(apps, None)


def widths(ada):
    """Of its picture in the campaign, and in its legion."""
    return width_of(ada.api.get(ada.club.api + ada.picture)), width_of(ada.api.get(f"/api/v1{ada.page}picture/"))


def test_a_picture_belongs_to_the_titan_wherever_its_owner_sends_it(ada):
    ada.fight()
    assert "/drawings/warhound/" in ada.browser.get(ada.club.page + ada.record).text

    upload(ada.api, ada.club.api + ada.picture, 20)
    assert widths(ada) == (20, 20)
    upload(ada.api, f"/api/v1{ada.page}picture/", 30)
    assert widths(ada) == (30, 30)
    ada.api.delete(ada.club.api + ada.picture)
    assert widths(ada) == (None, None)


def test_an_organiser_changes_the_picture_in_their_campaign_and_never_in_the_legion(ada):
    ada.fight()
    ada.edit(picture=png(20))

    upload(ada.club.organiser, ada.club.api + ada.picture, 30)
    assert widths(ada) == (30, 20)
    ada.club.organiser.delete(ada.club.api + ada.picture)
    assert widths(ada) == (None, 20)
    ada.edit(picture=png(40))
    assert widths(ada) == (40, 40)


@pytest.fixture
def replaced(ada):
    ada.edit(picture=png(20), princeps="Ysolde Marr")
    ada.fight(kill(ada.tag, "bo-1", fate="fell"))
    ada.heir = Titan.objects.get(replaces=ada.titan)
    ada.edit(ada.heir.get_absolute_url(), name="Cinder")
    ada.force = ada.api.get(f"/api/v1/forces/{ada.legion.forces.get().pk}/").json()["force"]
    ada.api.put(f"{ada.club.api}force/", {"force": ada.force})
    ada.fight()
    return ada


def test_the_dead_keep_their_page_name_princeps_and_picture(replaced):
    club, browser = replaced.club, replaced.browser

    dead, living = (replaced.api.get(club.api + replaced.record + query).json() for query in ("?life=0", ""))

    assert (dead["name"], dead["princeps"], dead["lost"]) == ("Ember", "Ysolde Marr", True)
    assert (living["name"], living["princeps"], living["life"], living["portrait"]["drawn"]) == ("Cinder", "", 1, True)
    assert width_of(browser.get(dead["portrait"]["url"])) == 20
    roll, page = browser.get(f"{club.page}crews/fallen/").text, f"{club.page}{replaced.record}?life=0"
    assert f'<a href="{page}">Princeps Ysolde Marr and the crew of Ember</a>' in roll
    assert dead["portrait"]["url"] in roll
    assert all(words in browser.get(page).text for words in ("Princeps Ysolde Marr", '"?life=1">Cinder'))
    assert browser.get(f"{club.page}{replaced.record}?life=2").status_code == 404


def test_a_campaign_file_carries_each_lifes_picture(replaced):
    club = replaced.club
    upload(replaced.api, club.api + replaced.picture, 30)
    file = SimpleUploadedFile("a.json", club.organiser.get(f"{club.api}export/").content)

    copy = club.organiser.post("/api/v1/campaigns/import/", {"file": file}, format="multipart").json()["id"]

    pictures = (club.organiser.get(f"/api/v1/campaigns/{copy}/{replaced.picture}?life={life}") for life in (0, 1))
    assert list(map(width_of, pictures)) == [20, 30]


def test_an_upgrade_gives_a_campaigns_pictures_to_the_titans_of_its_members_accounts(ada):
    ada.fight()
    for name, unit, width in (("Ada", ada.tag, 20), ("Bartholomew", "bo-1", 30)):
        Picture.objects.create(member=Member.objects.get(name=name), unit=unit, jpeg=reencoded(png(width).read()))

    upgrade()

    assert widths(ada) == (20, 20)
    assert Picture.objects.get().unit == "bo-1"
    assert width_of(ada.api.get(f"{ada.club.api}pictures/3/bo-1/")) == 30


def test_a_replacement_keeps_a_picture_that_it_had_before_the_upgrade_but_passes_it_to_no_other(ada):
    ada.fight(kill(ada.tag, "bo-1", fate="fell"))
    ada.fight()
    Picture.objects.create(member=Member.objects.get(name="Ada"), unit=ada.tag, jpeg=reencoded(png(20).read()))

    upgrade()
    ada.fight(kill(ada.tag, "bo-1", fate="fell"))
    ada.fight()

    assert [width_of(ada.api.get(f"{ada.club.api}{ada.picture}?life={life}")) for life in range(3)] == [20, 20, None]
    assert ada.api.get(ada.club.api + ada.record).json()["life"] == 2


def test_a_picture_moves_with_its_campaign_into_the_legion_of_whoever_takes_the_place(ada):
    ada.api.put(f"{ada.club.api}force/", {"force": ada.force})
    ada.edit(picture=png(20))
    file = SimpleUploadedFile("a.json", ada.club.organiser.get(f"{ada.club.api}export/").content)
    newcomer = ada.club.sign_up("Cat")
    newcomer.post("/api/v1/campaigns/import/", {"file": file, "player": "Ada"}, format="multipart")

    legion = adopt_force(member=ada.club.users["Cat"].places.get()).legion

    assert width_of(newcomer.get(f"/api/v1{legion.titans.get(name='Ember').get_absolute_url()}picture/")) == 20


def test_a_picture_that_a_campaign_keeps_goes_on_to_its_next_season(ada):
    ada.api.put(f"{ada.club.api}force/", {"force": warhounds("Ada")})
    upload(ada.api, f"{ada.club.api}pictures/2/ada-1/", 20)
    ada.club.organiser.post(f"{ada.club.api}finish/")

    season = ada.club.organiser.post(f"{ada.club.api}next-season/", {"name": "Second"}).json()["id"]

    assert width_of(ada.api.get(f"/api/v1/campaigns/{season}/pictures/2/ada-1/")) == 20


def test_no_story_tells_of_an_honour_that_was_removed(ada):
    ada.fight()
    about = {"member": 2, "unit": ada.tag}

    def say(kind, **fields):
        said = ada.club.organiser.post(f"{ada.club.api}events/", {"events": [{"type": kind, **fields}]})
        assert said.status_code == 201, said.content
        catch_up()

    def told():
        chapter = ada.api.get(f"/api/v1{ada.page}page/").json()["chapters"][-1]
        return "It won Lucky" in record()["story"], chapter["honours"]

    def record():
        return ada.api.get(ada.club.api + ada.record).json()

    say("experience-awarded", experience=10, **about)
    award = Campaign.objects.get().stream.head
    say("honour-rolled", total=4, **about)
    say("honour-picked", honour="Lucky", **about)
    assert told() == (True, ["Lucky"])

    say("retracted", events=[award])
    say("crew-ruled", flag=record()["flags"][0]["flag"], keep=False, **about)

    assert told() == (False, [])
