"""Whatever a player is called, the results that the site exports read back to the same table."""

import pytest
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.models import Member
from campaign.spreadsheets.results.games import read_spreadsheet
from tests.campaign.club import Club
from titanledger.accounts.names import checked_name

pytestmark = pytest.mark.django_db

# As stored, and as a sheet gives them back. Release 1.0.0 took them all.
STORED = {
    **{name: name for name in ("Bye", "(bye)", "'Bye", "-", "'-", "Draw", "None", "Nan", '="x"', "'t Hart", "'")},
    "\u200b": "Player 13",
    "A\uffffda": "Ada (2)",
    "\u202eEve\x01": "Eve",
}
HEADINGS = "Round,Player 1,Partner 1,Score 1,Player 2,Partner 2,Score 2"


def send(club, content):
    reply = club.organiser.post(f"{club.api}sheets/", {"file": SimpleUploadedFile("a", content)}, format="multipart")
    assert reply.status_code in (200, 201), reply.content
    return reply.json()


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_a_stored_name_reads_back_as_a_loser_in_a_draw_and_as_a_partner(kind):
    club = Club("Ada")
    for number in range(len(STORED)):
        club.organiser.post(f"{club.api}members/", {"name": f"P{number}"})
    games = ("1,P{},,7,Ada,,12", "1,P{},,9,Ada,,9", "1,Ada,P{},12,Bo,Cy,7")
    send(
        club, "\n".join([HEADINGS, *(game.format(number) for number in range(len(STORED)) for game in games)]).encode()
    )
    for number, name in enumerate(STORED):
        Member.objects.filter(name=f"P{number}").update(name=name)

    file = club.organiser.get(f"{club.api}sheets/export/{kind}/").content

    sheet = read_spreadsheet(file, {})
    assert sheet.doubts.bad_rows == []
    assert [(row.game.teams, row.game.winner) for row in sheet.rows] == [
        game
        for name in STORED.values()
        for game in ((((name,), ("Ada",)), 1), (((name,), ("Ada",)), None), ((("Ada", name), ("Bo", "Cy")), 0))
    ]
    again = send(club, file)
    assert (again["added"], again["new_players"]) == (0, [])


@pytest.mark.parametrize("name", ["-", "\u200b", "Eve\u202e", "A\uffffda", "\u3164", "Ad\u200da"])
def test_a_name_that_sign_up_refuses_cannot_be_added_or_given_either(name):
    club = Club("Ada")
    club.organiser.post(f"{club.api}members/", {"name": "Bo"})

    with pytest.raises(ValidationError) as refused:
        checked_name(name)
    added = club.organiser.post(f"{club.api}members/", {"name": name})
    renamed = club.organiser.put(f"{club.api}members/2/name/", {"name": name})

    assert [added.json()["message"], renamed.json()["message"]] == refused.value.messages * 2


def test_a_persian_name_keeps_its_joiner_and_loses_the_isolates_that_it_was_copied_with():
    assert checked_name("\u2068علی\u200cرضا\u2069") == "علی\u200cرضا"


def test_two_players_cannot_differ_only_in_spacing():
    club = Club("Anna", "Ann A")

    assert club.organiser.post(f"{club.api}members/", {"name": "An Na"}).json()["code"] == "name_taken"
    assert set(Member.objects.values_list("name", flat=True)) == {"Anna", "Ann A (2)"}


def test_a_campaign_file_brings_in_no_hidden_characters():
    club = Club("Ada", "Eve")
    Member.objects.filter(name="Eve").update(name="\u202eEve")
    file = SimpleUploadedFile("a", club.organiser.get(f"{club.api}export/").content)

    copy = club.organiser.post("/api/v1/campaigns/import/", {"file": file}, format="multipart").json()["id"]

    assert set(Member.objects.filter(campaign=copy).values_list("name", flat=True)) == {"Ada", "Eve"}
