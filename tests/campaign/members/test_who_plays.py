from django.test import Client

from campaign.models import Campaign
from campaign.transfer.services import import_campaign
from eventlog.dispatch import catch_up
from tests.campaign.club import warhounds


def ranked(client, campaign_id):
    catch_up()
    return [row["player"] for row in client.get(f"/api/v1/campaigns/{campaign_id}/standings/").json()["standings"]]


def test_an_organiser_who_does_not_play_is_neither_paired_nor_ranked(club):
    body = {"name": "Salt", "ruleset": "titanicus-2018", "playing": False}
    made = club.organiser.post("/api/v1/campaigns/", body).json()
    api = f"/api/v1/campaigns/{made['id']}/"
    for name in ("Cy", "Di"):
        club.sign_up(name).post(api + "join/", {"invite": made["invite"]})
    club.organiser.post(api + "rounds/1/pairings/", {})
    assert [game["names"] for game in club.organiser.get(api + "fixtures/").json()["results"]] == [["Cy", "Di"]]
    assert ranked(club.organiser, made["id"]) == ["Cy", "Di"]


def test_the_form_asks_whether_the_organiser_plays(league):
    ada = league.browser("Ada")

    ada.post("/campaigns/new/", {"name": "Salt", "ruleset": "titanicus-2018", "only_organises": "on"})
    campaign = Campaign.objects.get(name="Salt")
    assert ranked(league.organiser, campaign.pk) == []
    dashboard = ada.get(campaign.get_absolute_url()).text
    assert ("Join in" in dashboard, "Enter your force" in dashboard) == (True, False)


def test_whoever_joins_a_finished_campaign_is_not_ranked(club):
    club.organiser.post(club.api + "finish/", {})
    club.join("Cy")
    assert ranked(club.organiser, club.id) == ["Ada", "Bo"]


def test_whoever_imports_a_campaign_that_they_are_not_in_is_not_ranked(club):
    zed, file = club.sign_up("Zed"), club.organiser.get(club.api + "export/").content
    assert ranked(zed, import_campaign(organiser=club.users["Zed"], data=file).pk) == ["Ada", "Bo"]


def test_a_traitor_force_among_the_loyalists_gets_a_hint(league):
    league.decree("configured", settings={"sides": ["Loyalists", "Traitors"]})
    league.enter("Bo", warhounds("Bo") | {"allegiance": "traitor"})
    for side, hinted in (("Loyalists", True), ("Traitors", False)):
        league.say("Bo", "side-taken", member=2, side=side)
        assert (
            "A Traitor force is fighting for" in league.browser("Bo").get(league.page + "players/2/").text
        ) == hinted


def test_history_says_who_joined_without_playing(league):
    league.organiser.post(league.api + "finish/", {})
    league.join("Di")
    assert "Di joined, but not as a player." in league.browser("Bo").get(league.page + "history/").text


def test_an_organiser_who_does_not_play_is_asked_for_nothing_and_listed_in_no_war(club):
    body = {"name": "Salt", "ruleset": "titanicus-2018", "preset": "narrative", "playing": False}
    made = club.organiser.post("/api/v1/campaigns/", body).json()
    page, ada = f"/campaigns/{made['id']}/", Client()
    for name in ("Cy", "Di", "Ed"):
        club.sign_up(name).post(f"/api/v1{page}join/", {"invite": made["invite"]})
    club.organiser.post(f"/api/v1{page}rounds/1/pairings/", {})
    catch_up()
    ada.force_login(club.users["Ada"])
    assert club.organiser.get(f"/api/v1{page}dashboard/").json()["duties"] == []
    assert club.clients["Cy"].post(f"/api/v1{page}challenges/", {"opponent": 1}).status_code == 400
    for address in ("", "standings/", "organise/", "share/", "share/print/", "crews/", "armoury/", "rounds/2/pair/"):
        assert "Ada" not in ada.get(page + address).text.partition("<main")[2], address
    following = club.organiser.post(f"/api/v1{page}next-season/", {"name": "Salt 2"}).json()
    assert ranked(club.organiser, following["id"]) == ["Cy", "Di", "Ed"]
