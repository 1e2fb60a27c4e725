import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from campaign import journal, models
from eventlog.models import FreeText
from rules_core.refusal import Refusal
from tests.campaign.club import kill, points
from tests.campaign.posts.support import from_a_phone, upload, write
from tests.careers.players import WORTH, Campaign, Player, ok


def agree(client, campaign, agreed=True):
    return ok(client.put(campaign.api + "deletion/", {"agreed": agreed}))


def waiting(league):
    return league.organiser.get(league.api + "deletion/").json()["waiting_for"]


def test_a_trial_goes_at_its_organisers_word_and_a_second_tap_is_told_so(league):
    league.pair()
    ada, stale = league.browser("Ada"), models.Campaign.objects.get()
    assert "Delete it" in ada.get(league.page + "deletion/").text
    assert "Ash Wastes is deleted." in ada.post(league.page + "delete/", follow=True).text
    assert "has been deleted" in ada.post(league.page + "delete/", follow=True).text
    assert {ada.get(page).status_code for page in (league.page, f"/join/{league.invite}/")} == {404}
    with pytest.raises(Refusal, match="deleted"):
        journal.lock(stale)


def test_deleting_takes_battles_texts_and_chapters_and_the_site_still_verifies(db):
    ada, bo = Player("Ada"), Player("Bo")
    ada.one_off(bo, kill(bo.first, ada.first))
    campaign = Campaign(ada, bo)
    note = points("red", 1) | {"note": "A secret remark"}
    battle = campaign.fight(bo, note, kill(bo.first, ada.first, fate="meltdown"))
    ok(ada.api.put(campaign.api + "information/", {"text": "A secret venue"}))
    assert (ada.experience(), bo.career()["lost"]) == (2 * WORTH, True)
    assert FreeText.objects.filter(text__contains="secret").count() == 2
    assert ada.api.delete(campaign.api).json()["code"] == "in_use"

    agree(bo.api, campaign)
    assert ada.api.delete(campaign.api).status_code == 204
    assert {ada.api.get(address).status_code for address in (campaign.api, battle)} == {404}
    assert not FreeText.objects.filter(text__contains="secret").exists()
    assert (ada.experience(), bo.career()["lost"], bo.replacement()) == (WORTH, False, None)
    assert [chapter["kind"] for chapter in ada.career()["chapters"]] == ["battle"]
    call_command("verify")
    call_command("rebuild")
    Campaign(ada, bo, name="Karsk").fight(bo, kill(bo.first, ada.first))
    assert ada.experience() == 2 * WORTH


def test_deleting_takes_webhooks_posts_photographs_and_the_maps_picture(league):
    ok(league.organiser.post(league.api + "webhooks/", {"url": "http://127.0.0.1:8349/hook"}))
    league.decree("economy-set", economy={"territories": True})
    ada, post = league.browser("Ada"), write(league, by="Ada")
    upload(league, post, by="Ada")
    ada.post(league.page + "map/upload/", {"picture": SimpleUploadedFile("map.jpg", from_a_phone((400, 300)))})
    addresses = [league.page + post, league.page + "map/picture/"]
    assert {ada.get(address).status_code for address in addresses} == {200}
    assert league.organiser.get(league.api + "deletion/").json()["photographs"] == 2

    assert league.organiser.delete(league.api).status_code == 204
    assert {ada.get(address).status_code for address in addresses} == {404}
    assert (FreeText.objects.count(), models.Webhook.objects.count()) == (0, 0)


def test_agreement_lapses_with_another_game_and_can_be_taken_back(league):
    league.report("Bo", league.pair(), scores=[3, 1])
    for name in ("Bo", "Cy"):
        league.browser(name).post(league.page + "deletion/", {"agrees": "yes"})
    assert waiting(league) == []
    agree(league.clients["Cy"], league, agreed=False)
    assert waiting(league) == ["Cy"]
    league.report("Bo", league.pair(), scores=[3, 1])
    assert waiting(league) == ["Bo", "Cy"]


def test_an_organiser_cannot_void_hand_over_or_speak_their_way_round_a_player(league):
    fixture = league.pair()
    league.report("Bo", fixture, scores=[3, 1])
    agree(league.clients["Bo"], league)
    claim = league.organiser.post(league.api + "members/3/claim/", {}).json()["claim"]
    ok(league.sign_up("Zed").post(league.api + "join/", {"invite": claim}))
    agree(league.clients["Zed"], league)
    assert league.say("Ada", "deletion-agreed", member=3).status_code == 400
    assert waiting(league) == ["Cy"]
    league.decree("ruled", fixture=fixture, verdict="void")
    assert "Cy" in league.organiser.delete(league.api).json()["message"]


def test_whoever_wrote_a_post_has_a_say(league):
    ok(league.clients["Cy"].post(league.api + "posts/", {"title": "Dawn", "text": "We marched."}))
    assert waiting(league) == ["Cy"]
