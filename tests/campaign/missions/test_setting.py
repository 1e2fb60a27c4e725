"""An organiser sets or rolls a round's mission."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from catalogues.services import create_catalogue
from eventlog.dispatch import catch_up
from rules_core.missions.library import KIND
from tests.campaign.club import Club
from tests.campaign.missions.support import SIEGE, mission_of, roll, set_mission
from tests.catalogues.support import save

THREE = ["Hold the Ridge", "Reaping Ground", "The Long March"]


def history(league):
    return league.browser("Bo").get(league.page + "history/?about=decisions").text


@pytest.mark.parametrize("ruleset", ["titanicus-2018", "titan-legions", "titanicus-ii"])
def test_a_roll_avoids_the_missions_of_other_rounds_until_all_are_played(db, ruleset):
    club = Club("Ada", ruleset=ruleset)
    rolled = [roll(club, number, among=THREE).json()["mission"]["name"] for number in range(1, 7)]
    assert sorted(rolled[:3]) == sorted(rolled[3:]) == THREE


def test_the_usual_roll_leaves_out_blanks(club):
    roll(club)
    among = club.organiser.get(club.api + "events/").json()["results"][-1]["event"]["among"]
    assert {"Titanic Clash", *THREE} < set(among)
    assert not {"Open", "Vital Cargo"} & set(among)


def test_a_second_tap_does_not_roll_again_but_a_replacement_does(league):
    first = roll(league).json()
    assert roll(league).json() == first
    second = roll(league, replaces=first["event"]).json()
    assert second["mission"] != first["mission"]
    assert roll(league, replaces=first["event"]).json() == second
    assert history(league).count("was rolled") == 2


def test_a_roll_does_not_replace_a_mission_that_its_sender_never_saw(league):
    set_mission(league, "hold-the-ridge")
    assert "has been given Hold the Ridge" in roll(league).text
    assert mission_of(league)["name"] == "Hold the Ridge"


def test_nobody_can_send_a_roll_as_an_event(league):
    assert league.say("Ada", "mission-rolled", round=1, mission=SIEGE, among=["Siege"]).status_code == 400
    assert league.say("Bo", "mission-chosen", round=1, mission=SIEGE).status_code == 403


def test_undoing_a_change_brings_back_the_mission_before(league):
    league.decree("mission-chosen", round=1, mission=SIEGE)
    set_mission(league, SIEGE)
    league.decree(
        "retracted", events=[roll(league, replaces=set_mission(league, SIEGE).json()["event"]).json()["event"]]
    )
    assert mission_of(league)["name"] == "Siege"
    assert history(league).count("was set: Siege.") == 1
    assert league.organiser.delete(league.api + "rounds/1/mission/").status_code == 204
    assert mission_of(league) is None


@pytest.mark.parametrize(
    ("number", "body", "cause"),
    [
        (1, {"mission": "Hold the Rige"}, "Hold the Ridge"),
        (1, {"mission": {"name": "Odd", "objectives": [{"name": "Flag"}]}}, "mission.objectives[0].points"),
        (1, {"mission": SIEGE, "red": "Orks"}, "no side “Orks”"),
        (4, {"mission": SIEGE}, "ends with round 3"),
        (0, {"mission": SIEGE}, "no round 0"),
    ],
)
def test_a_mission_that_cannot_be_played_is_refused_by_its_cause(league, number, body, cause):
    league.decree("configured", settings={"rounds": 3})
    refused = league.organiser.put(f"{league.api}rounds/{number}/mission/", body)
    assert (refused.status_code, cause in refused.text) == (400, True), refused.text


def test_a_mission_written_after_the_cards_were_pinned_is_offered_and_copied(league):
    catalogue = create_catalogue(owner=league.users["Ada"], name="Ash Club", ruleset="titanicus-2018")
    league.organiser.put(league.api + "catalogue/", {"catalogue": str(catalogue.pk)})
    save(catalogue, KIND, "Night Raid", rounds=3)
    ada, page = league.browser("Ada"), league.page + "rounds/2/mission/"
    ref = f"{catalogue.pk}/night-raid"
    assert f'<option value="{ref}">Night Raid' in ada.get(page).text
    assert "round 2 is Night Raid" in ada.post(page + "set/", {"mission": ref}, follow=True).text
    assert set_mission(league, "night raid", 3).json()["mission"]["rounds"] == 3

    save(catalogue, KIND, "Night Raid", rounds=6)
    assert mission_of(league, 2)["rounds"] == 3
    assert league.organiser.get(league.api + "catalogue/").json()["newer"]


def test_publishing_a_round_twice_rolls_its_mission_once(league):
    ada = league.browser("Ada")
    post = {"draft": "2-3 1-", "mission": "/roll", "among": ["hold-the-ridge"]}
    refused = ada.post(league.page + "rounds/1/open/", post)
    assert ("Tick at least two" in refused.text, 'value="2-3 1-"' in refused.text) == (True, True)
    assert not league.organiser.get(league.api + "fixtures/").json()["results"]

    for _ in range(2):
        ada.post(league.page + "rounds/1/open/", post | {"among": ["hold-the-ridge", "reaping-ground"]})
    assert mission_of(league)["name"] in THREE[:2]
    assert history(league).count("was rolled") == 1


def test_the_dashboard_the_notice_and_the_chat_give_this_rounds_mission(league):
    set_mission(league, SIEGE)
    set_mission(league, "Reaping Ground", 2)
    bo = league.browser("Bo")
    assert "Mission\nSiege\nBreak the gate.\nWhoever is named first plays red." in bo.get(league.page + "share/").text
    for address in ("", "share/print/"):
        page = bo.get(league.page + address).text
        assert ("Break the gate." in page, "Reaping Ground" in page) == (True, False)


def test_a_campaign_file_keeps_the_missions_and_the_next_season_starts_with_none(league):
    set_mission(league, SIEGE)
    rolled = roll(league, 2).json()
    league.report("Bo", league.pair(), scores=[3, 1])
    catch_up()
    file = SimpleUploadedFile("ash.json", league.organiser.get(league.api + "export/").getvalue())
    copy = league.organiser.post("/api/v1/campaigns/import/", {"file": file}, format="multipart").json()["id"]
    assert league.organiser.get(f"/api/v1/campaigns/{copy}/rounds/2/mission/").json() == rolled

    after = league.organiser.post(league.api + "next-season/", {"name": "Ash 2"}).json()["id"]
    assert league.organiser.get(f"/api/v1/campaigns/{after}/rounds/1/mission/").json()["mission"] is None
    catch_up()
    call_command("rebuild")
    call_command("verify")
    assert "Break the gate." in league.browser("Bo").get(league.page).text


def test_the_organisers_missions_are_in_the_roll_and_an_edited_one_is_offered_once(league):
    catalogue = create_catalogue(owner=league.users["Ada"], name="Ash Club", ruleset="titanicus-2018")
    save(catalogue, KIND, "Night Raid", rounds=3)
    ada, ref = league.browser("Ada"), f"{catalogue.pk}/night-raid"

    def raids():
        form = ada.get(league.page + "rounds/2/mission/").context["form"]
        return [each for each in form.cards if "night-raid" in each], ref in form.initial["among"]

    assert raids() == ([ref], True)
    league.organiser.put(league.api + "catalogue/", {"catalogue": str(catalogue.pk)})
    save(catalogue, KIND, "Night Raid", rounds=6)
    assert raids() == ([ref], True)
