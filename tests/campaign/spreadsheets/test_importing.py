from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from openpyxl import load_workbook

from campaign import journal
from campaign.models import Campaign
from rules_core.campaign.members.events import ForceEntered
from tests.campaign.club import Club, warhounds

pytestmark = pytest.mark.django_db

HEAD = "Round,Player 1,Score 1,Player 2,Score 2,Status,Winner,Partner 1,Partner 2\n"
SHORT = HEAD + "1,Ada,12,Bo,7\n1,Cy,4,Di,4\n"
EVERY_KIND = HEAD + (
    "1,Ada,12,=SUM(A1),-7\n1,Cy,4,Di,4\n2,Ada,,Cy,,forfeit,Cy\n2,Di,,Bye\n3,Ada,,Di,,void\n3,Cy,,+Bo\n"
    "4,Ada,9,Cy,2,conceded,Cy\n4,Di,1,+Bo,2,disputed\n5,Ada,3,Cy,1,provisional,,Di,+Bo\n6,Ada,,Cy,,postponed\n"
    "7,Ada,5,Cy,3,awarded,Draw\n7,Di,,+Bo,,unreported\n"
)


def send(club, text, status=200, to="sheets/", **fields):
    response = club.organiser.post(club.api + to, {"text": text, **fields})
    assert response.status_code == status, response.content
    return response.json()


def season(club):
    return journal.read_season(Campaign.objects.get(pk=club.id))


def test_a_preview_shows_the_standings_and_saves_nothing():
    club = Club("Ada")
    preview = send(club, SHORT, to="sheets/preview/")
    assert [(row["player"], row["tally"]["points"]) for row in preview["standings"]][:2] == [("Ada", 3), ("Cy", 1)]
    assert (preview["new_players"], club.points()) == (["Bo", "Cy", "Di"], {"Ada": 0})


def test_the_same_sheet_adds_nothing_and_a_longer_one_only_its_new_rows():
    club = Club("Ada")
    send(club, SHORT)
    logged = len(season(club).events)
    assert send(club, SHORT.replace("Ada,12,Bo,7", "bo,7,Ada,12"))["added"] == 0
    assert len(season(club).events) == logged
    assert send(club, SHORT + "2,Ada,12,Bo,7")["added"] == 1
    assert club.points() == {"Ada": 6, "Bo": 0, "Cy": 1, "Di": 1}


def test_a_changed_score_is_asked_about():
    club = Club("Ada")
    send(club, SHORT)
    changed = SHORT.replace("Ada,12,Bo,7", "Bo,20,Ada,12")
    assert send(club, changed, 400)["code"] == "open_question"
    send(club, changed, answers={"differs-2": "sheet"})
    assert club.points() == {"Ada": 0, "Bo": 3, "Cy": 1, "Di": 1}


def test_a_bad_row_stops_the_import_unless_it_is_left_out():
    club = Club("Ada")
    assert "Row 4" in send(club, SHORT + "2,Ada,x,Bo,1", 400)["message"]
    assert club.points() == {"Ada": 0}
    assert send(club, SHORT + "2,Ada,x,Bo,1", skip_bad=True)["added"] == 2


def test_an_import_can_be_undone_and_made_again():
    club = Club("Ada")
    send(club, EVERY_KIND)
    before = club.standings()
    [batch] = club.organiser.get(club.api + "sheets/").json()["results"]
    for _ in range(2):
        assert club.organiser.delete(f"{club.api}sheets/{batch['id']}/").status_code == 204
    assert club.points() == {"Ada": 0}
    send(club, EVERY_KIND)
    assert (club.standings(), len(season(club).members.active())) == (before, 5)


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_an_export_imports_again_with_every_status_distinct_and_no_formula(kind):
    club, other = Club("Ada"), Club("Zed")
    send(club, EVERY_KIND)
    exported = club.organiser.get(f"{club.api}sheets/export/{kind}/").content
    if kind == "csv":
        assert b",'=SUM(A1),-7," in exported
    else:
        assert load_workbook(BytesIO(exported)).active["E2"].data_type == "s"
    for each, added in ((club, 0), (other, 12)):
        sent = each.organiser.post(each.api + "sheets/", {"file": SimpleUploadedFile("r", exported)}, "multipart")
        assert sent.json()["added"] == added
    assert other.points() == club.points() | {"Zed": 0}
    assert [fixture.status for fixture in season(other).schedule.fixtures.values()] == [
        *("confirmed", "confirmed", "forfeit", "bye", "void", "unplayed"),
        *("confirmed", "disputed", "provisional", "postponed", "confirmed", "unreported"),
    ]


def test_only_an_organiser_imports(client):
    club = Club("Ada", "Bo")
    client.force_login(club.users["Bo"])
    assert club.clients["Bo"].post(club.api + "sheets/", {"text": SHORT}).status_code == 403
    assert client.post(club.page + "sheets/", {"text": SHORT, "confirm": ""}).status_code == 403
    assert client.get(club.page + "export/").status_code == 403
    assert client.get(club.page + "results.csv").status_code == 200


def test_opening_balances_are_set_once():
    club, crews = Club("Ada"), "Player;Titan;XP;Honours\nada;Iron Vigil;18;Lucky"
    assert [send(club, crews, to="sheets/balances/")["added"] for _ in range(2)] == [1, 0]
    assert [(crew["experience"], crew["honours"]) for crew in club.crews().values()] == [(18, ["Lucky"])]


def test_the_page_previews_a_sheet_and_then_imports_it(client):
    club = Club("Ada")
    client.force_login(club.users["Ada"])
    carried = client.post(club.page + "sheets/", {"text": SHORT}).context["carried"]
    done = client.post(club.page + "sheets/", {"carried": carried, "confirm": ""}, follow=True)
    assert b"Imported 2 games" in done.content
    assert client.get("/campaigns/import/").status_code == 200


def test_the_page_takes_as_large_a_file_as_the_command(client):
    club = Club("Ada")
    client.force_login(club.users["Ada"])
    text = "Home,Score,Away,Score,Report\n" + f"Ada,2,Bo,1,{'fire ' * 10_000}\n" * 100
    carried = client.post(club.page + "sheets/", {"file": SimpleUploadedFile("r", text.encode())}).context["carried"]
    client.post(club.page + "sheets/", {"carried": carried, "confirm": "", "answer-repeats": "all"})
    assert club.points() == {"Ada": 300, "Bo": 0}


def test_opening_balances_are_previewed_before_they_are_saved(client):
    club, crews = Club("Ada"), "Player;Titan;XP;Honours\nada;Iron Vigil;18;Lucky"
    client.force_login(club.users["Ada"])
    assert "18 experience, Lucky" in client.post(club.page + "sheets/balances/", {"crews": crews}).text
    assert not send(club, crews, to="sheets/balances/preview/")["crews"][0]["known"]
    client.post(club.page + "sheets/balances/", {"crews": crews, "confirm": ""})
    assert send(club, crews, to="sheets/balances/preview/")["crews"][0]["known"]


def test_notes_totals_and_a_second_column_like_the_titans_are_no_crews():
    sheet = "Player name,Titan,Crew,XP\nAs of March\nAda,Iron Vigil,Veteran,18\n---,---,---,---\nTotal,,,18"
    [crew] = send(Club("Ada"), sheet, to="sheets/balances/preview/")["crews"]
    assert (crew["balance"]["name"], crew["balance"]["experience"]) == ("Iron Vigil", 18)


def test_an_opening_balance_joins_the_titan_of_a_force_entered_later():
    club = Club("Ada")
    send(club, SHORT)
    send(club, "Player;Titan;XP\nBo;BO 2;18", to="sheets/balances/")
    later = season(club).after(ForceEntered(2, warhounds("Bo")))
    assert [(each.unit, each.career.crew.experience) for each in later.barracks.of(2)] == [("bo-2", 18)]


def test_undoing_an_import_is_previewed_and_closes_the_rounds_that_only_it_needed(client):
    club = Club("Ada", "Bo")
    send(club, HEAD + "1,Ada,12,Bo,7\n40,Ada,1,Bo,7")
    send(club, HEAD + "2,Ada,3,Bo,3")
    client.force_login(club.users["Ada"])
    first = client.get(club.page + "sheets/").context["imports"][-1]
    undo = f"{club.page}sheets/{first.id}/undo/"
    change = client.get(undo).context["consequences"].changes[0]
    assert (first.games, change.was, change.now, Campaign.objects.get().round) == (2, 40, 2, 40)

    page = client.post(undo, follow=True)
    assert [each.undone for each in page.context["imports"]] == [False, True]
    assert (Campaign.objects.get().round, club.points()) == (2, {"Ada": 1, "Bo": 1})


def test_one_answer_settles_every_row_that_differs_from_the_campaign():
    club = Club("Ada")
    send(club, SHORT)
    send(club, HEAD + "1,Ada,1,Bo,7\n1,Cy,9,Di,4\n", answers={"differs": "sheet"})
    assert club.points() == {"Ada": 0, "Bo": 3, "Cy": 3, "Di": 0}


def test_a_repeated_row_stops_the_import_until_it_is_answered():
    club = Club("Ada")
    assert "Rows 2 and 4" in send(club, SHORT + "1,Ada,12,Bo,7", 400)["message"]
    assert send(club, SHORT + "1,Ada,12,Bo,7", answers={"repeats": "once"})["added"] == 2


def test_the_api_reads_a_file_in_the_encoding_that_is_named():
    club, file = Club("Ada"), SimpleUploadedFile("r", (HEAD + "1,Ada,1,Françoise,7").encode("mac-roman"))
    sent = club.organiser.post(club.api + "sheets/", {"file": file, "encoding": "macintosh"}, "multipart")
    assert sent.json()["new_players"] == ["Françoise"]


def test_the_preview_offers_encodings_for_garbled_names_and_keeps_the_sheet_after_a_wrong_one(client):
    club, file = Club("Ada"), SimpleUploadedFile("r", (HEAD + "1,Ada,1,Łukasz,7").encode("cp1250"))
    client.force_login(club.users["Ada"])
    assert 'name="encoding"' not in client.post(club.page + "sheets/", {"text": SHORT}).text
    garbled = client.post(club.page + "sheets/", {"file": file})
    form = {"carried": garbled.context["carried"], "last_encoding": ""}
    wrong = client.post(club.page + "sheets/", form | {"encoding": "utf-8"})
    client.post(club.page + "sheets/", form | {"encoding": "windows-1250", "confirm": ""})

    assert 'name="encoding"' in garbled.text
    assert "not in the encoding utf-8" in wrong.text
    assert wrong.context["preview"].new_players == ["£ukasz"]
    assert club.points() == {"Ada": 0, "Łukasz": 3}
