"""Ada's Warhound `ada-1` through the crew pages and their API."""

from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from tests.campaign.club import END, kill

pytestmark = pytest.mark.django_db


@pytest.fixture
def ada(club, client):
    client.force_login(club.users["Ada"])
    return client


def record(club):
    return club.organiser.get(club.api + "titans/1/ada-1/").json()


def honours(club):
    return [honour["name"] for honour in record(club)["honours"]]


def after(club):
    return f"{club.page}fixtures/{record(club)['battles'][-1]['fixture']}/after/"


def say(club, kind, **fields):
    event = {"type": kind, "member": 1, "unit": "ada-1", **fields}
    return club.organiser.post(club.api + "events/", {"events": [event]})


def settle(club, ada, key=None, **answers):
    return ada.post(after(club), {f"ada-1:{name}": value for name, value in answers.items()} | {"key": key or ""})


def test_one_submit_settles_two_honours_and_a_resend_adds_nothing(club, ada):
    club.fight("Ada", "Bo", kill("bo-1", "ada-1", fate="fell"), END, experience=19)
    assert "?log=all#entry-2" in ada.get(after(club)).text

    for _ in range(2):
        sent = settle(club, ada, "k", roll1=4, honour1="Accurate (right)", roll2=7, honour2="Legend")
        assert sent.status_code == 302
    assert club.crews()["ada-1"]["honours"] == ["Accurate (right)", "Legend"]
    assert [roll["total"] for roll in record(club)["rolls"]] == [4, 7]


def test_a_refused_pick_stores_nothing_and_keeps_what_was_typed(club, ada):
    club.fight("Ada", "Bo", END, experience=10)
    refused = settle(club, ada, roll1=9, honour1="Legend")
    assert refused.status_code == 400
    assert 'value="9" checked' in refused.text
    assert record(club)["rolls"] == []


def test_the_site_rolls_once_and_only_for_the_titans_keepers(club, ada):
    club.fight("Ada", "Bo", END, experience=10)
    assert club.clients["Bo"].post(club.api + "rolls/1/ada-1/").status_code == 403
    for _ in range(2):
        ada.post(after(club), {"roll": "ada-1"})
    (roll,) = club.organiser.post(club.api + "rolls/1/ada-1/").json()["rolls"]
    assert f"the site rolled {sum(roll['site_dice'])}" in ada.get(after(club)).text


def test_a_change_to_a_typed_roll_is_on_show(club, ada):
    club.fight("Ada", "Bo", END, experience=10)
    settle(club, ada, roll1=4)
    settle(club, ada, roll1=7)
    assert "7, changed from 4" in ada.get(club.page + "titans/1/ada-1/").text


def test_what_the_rules_forbid_is_refused(club, ada):
    club.fight("Ada", "Bo", END, experience=10)
    assert say(club, "honour-picked", honour="Lucky").json().get("code") == "roll_first"
    assert say(club, "new-half-taken", to="ada-2").json().get("code") == "still_working"
    (roll,) = club.organiser.post(club.api + "rolls/1/ada-1/").json()["rolls"]
    assert say(club, "honour-rolled", total=12).json().get("code") == "no_roll_owed"
    assert say(club, "honour-rolled", total=12, changes=roll["number"]).json().get("code") == "roll_stands"


def test_an_ejected_crew_keeps_its_skills_and_is_capped(club, ada):
    held = ["Lucky", "Berserker", "Ejector Systems", "Psychic Defences"]
    club.fight("Ada", "Bo", kill("ada-1", "bo-1", answers={}), END, experience=85, honours=held)
    settle(club, ada, fate="meltdown", escape=2)
    assert (record(club)["experience"], honours(club)) == (39, ["Lucky", "Berserker"])
    assert "new machine" in record(club)["owed"]
    settle(club, ada, half="*")
    assert record(club)["owed"] == ""


def test_a_lost_crew_stays_on_the_roll_of_honour_when_replaced(club, ada):
    club.fight("Ada", "Bo", kill("ada-1", "bo-1"), END, experience=15, honours=["Lucky"])
    settle(club, ada, fate="fell")
    club.fight("Ada", "Bo", END)
    assert (record(club)["experience"], len(record(club)["battles"])) == (0, 1)
    assert "15 experience and Lucky" in ada.get(club.page + "crews/fallen/").text


@pytest.mark.parametrize(("button", "left"), [("keep", ["Lucky"]), ("remove", [])])
def test_a_correction_flags_the_honour_and_the_escape_that_relied_on_it(club, ada, button, left):
    battle = club.fight("Ada", "Bo", kill("bo-1", "ada-1", fate="fell"), END, experience=9)
    settle(club, ada, roll1=10, honour1="Ejector Systems")
    say(club, "experience-awarded", experience=10)
    settle(club, ada, roll2=4, honour2="Lucky")
    club.fight("Ada", "Bo", kill("ada-1", "bo-1", fate="fell", answers={"escape": [5]}), END)
    club.log(battle, {"type": "correct", "entry": 2, "with": None}, by="Ada")

    pick, escape = record(club)["flags"]
    assert "picked Ejector Systems" in pick["text"]
    assert escape["text"] in ada.get(club.page + "crews/").text
    ada.post(club.page + "titans/1/ada-1/", {"flag": escape["flag"], button: ""})
    assert (honours(club), record(club)["flags"]) == (left, [pick])


def test_a_clubs_ladder_and_honour_reach_the_next_battle(club, ada):
    club.fight("Ada", "Bo", END, experience=3)
    rules = {"rung0:experience": 0, "rung0:title": "Green", "rung1:experience": 3, "rung1:title": "Blooded"}
    assert ada.get(club.page + "crews/rules/").status_code == 200
    ada.post(club.page + "crews/rules/", rules | {"honour0:name": "Ash Born", "free_choice": "on"})
    settle(club, ada, honour1="Ash Born")
    state = club.organiser.get(club.fight("Ada", "Bo")).json()
    assert (record(club)["level"], state["units"]["ada-1"]["crew"]["honours"]) == ("Blooded", ["Ash Born"])


def test_a_picture_is_kept_as_a_small_jpeg_and_anything_else_is_refused(club, ada):
    say(club, "opening-balance", name="Old Faithful", experience=4)
    page, png = club.page + "titans/1/ada-1/", BytesIO()
    Image.new("RGBA", (2400, 600)).save(png, "PNG")
    assert ada.post(page, {"picture": SimpleUploadedFile("a.png", png.getvalue()[:80])}).status_code == 400
    assert ada.post(page, {"picture": SimpleUploadedFile("a.png", png.getvalue())}).status_code == 302
    served = Image.open(BytesIO(ada.get(club.page + "pictures/1/ada-1/").content))
    assert (served.format, served.size) == ("JPEG", (1200, 300))
    assert club.clients["Bo"].delete(club.api + "pictures/1/ada-1/").status_code == 403


def test_honours_from_an_opening_balance_are_not_unearned(club):
    say(club, "opening-balance", experience=0, honours=["Lucky", "Legend"])
    state = club.organiser.get(club.fight("Ada", "Bo")).json()

    assert state["units"]["ada-1"]["crew"]["honours"] == ["Lucky", "Legend"]
    assert [warning for warning in state["warnings"] if "honours" in warning] == []


def test_a_crew_that_is_later_said_to_be_silenced_keeps_its_experience(club):
    club.fight("Ada", "Bo", kill("ada-1", "bo-1", fate=None), END, experience=14)
    assert say(club, "fate-given", fate="silenced").status_code == 201

    assert club.crews()["ada-1"]["experience"] == 14
