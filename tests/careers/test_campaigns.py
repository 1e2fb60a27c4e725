"""Campaigns and the careers of the Titans in them."""

import pytest
from django.core.management import call_command
from django.core.management.base import CommandError

from legions.models import ChapterRecord
from tests.campaign.club import kill, warhounds
from tests.careers.players import WORTH, Campaign, Player, ok

FINISHED = {"type": "finished"}


def test_a_crew_carries_a_one_off_into_a_campaign_and_that_into_the_next(ada, bo):
    ada.one_off(bo, kill(bo.first, ada.first))
    first = Campaign(ada, bo)
    first.fight(bo, kill(bo.first, ada.first))
    first.say(FINISHED)
    second = Campaign(ada, bo, name="Karsk")
    second.fight(bo, kill(bo.first, ada.first))

    career = ada.career()
    assert [campaign.crews()[ada.first]["experience"] for campaign in (first, second)] == [2 * WORTH, 3 * WORTH]
    assert (career["experience"], career["battles"], career["kills"]) == (3 * WORTH, 3, 3)
    assert [(each["kind"], each["serving"]) for each in career["chapters"]] == [
        ("battle", False),
        ("campaign", False),
        ("campaign", True),
    ]


def test_a_late_correction_moves_the_career_and_not_a_later_campaign(ada, bo):
    one_off = ada.one_off(bo, kill(bo.first, ada.first))
    campaign = Campaign(ada, bo)
    ada.log(one_off, {"type": "correct", "entry": 2, "with": None})
    campaign.enter(ada)
    campaign.fight(bo, kill(bo.first, ada.first))

    assert (ada.experience(), campaign.crews()[ada.first]["experience"]) == (WORTH, 2 * WORTH)
    assert f"joined with {WORTH} experience" in ada.career()["chapters"][-1]["corrected"]


@pytest.mark.parametrize("ruling", [{"verdict": "void"}, {"verdict": "forfeit", "winner": 1}])
def test_a_game_that_is_struck_out_takes_its_experience_though_the_crew_fought_again(ada, bo, ruling):
    campaign = Campaign(ada, bo)
    campaign.fight(bo, kill(bo.first, ada.first))
    campaign.fight(bo)
    campaign.say({"type": "ruled", "fixture": min(campaign.fixtures()), **ruling})
    assert (campaign.crews()[ada.first]["experience"], ada.experience(), ada.career()["battles"]) == (0, 0, 1)


def test_a_fate_given_late_falls_on_the_crew_that_met_it(ada, bo):
    campaign = Campaign(ada, bo)
    campaign.fight(bo, kill(ada.first, bo.first))
    campaign.fight(bo, kill(bo.first, ada.first))
    campaign.say({"type": "fate-given", "member": 1, "unit": ada.first, "fate": "fell"})

    assert (campaign.crews()[ada.first]["experience"], campaign.crews()[ada.first]["alive"]) == (WORTH, True)
    assert (ada.career()["lost"], ada.career()["kills"]) == (True, 0)
    assert ada.replacement()["career"]["experience"] == WORTH


def test_a_serving_crews_one_offs_are_practice_until_it_is_released(ada, bo):
    campaign = Campaign(ada, bo)
    campaign.fight(bo, kill(bo.first, ada.first))
    assert "practice anyway for those in a campaign: Ada 1 and Ada 2" in ada.pages.get("/battles/new/").text
    ada.one_off(bo, kill(bo.first, ada.first))
    assert ada.experience() == WORTH

    ok(ada.api.post(f"/api/v1{ada.address()}release/"))
    ada.one_off(bo, kill(bo.first, ada.first))
    campaign.fight(bo, kill(ada.first, bo.first, fate="fell"))
    assert (ada.experience(), ada.career()["alive"], ada.replacement()) == (2 * WORTH, True, None)


def test_a_serving_crew_fights_in_a_second_campaign_as_a_copy(ada, bo):
    Campaign(ada, bo).fight(bo, kill(bo.first, ada.first))
    second = Campaign(ada, bo, name="Karsk")
    assert "still serving in Ash Wastes" in ada.pages.get(second.page + "force/").text
    second.fight(bo, kill(bo.first, ada.first))
    assert (second.crews()[ada.first]["experience"], ada.experience()) == (2 * WORTH, WORTH)
    assert [each["counts"] for each in ada.career()["chapters"]] == [True, False]


def test_a_copy_that_has_not_fought_becomes_itself_when_released_and_entered_again(ada, bo):
    Campaign(ada, bo)
    second = Campaign(ada, bo, name="Karsk")
    ada.pages.post(second.page + "force/", {"release": ada.force_id})
    second.enter(ada)
    second.fight(bo, kill(bo.first, ada.first))
    assert ada.experience() == WORTH


def test_a_campaign_of_fresh_crews_leaves_a_veteran_as_it_was_and_starts_a_recruit(ada, bo):
    ada.one_off(bo, kill(bo.first, ada.first))
    campaign = Campaign(ada, bo, veterans="fresh")
    battle = campaign.fight(bo, kill(bo.first, ada.second), kill(ada.first, bo.second, fate="fell"))

    assert (
        ok(ada.api.get(battle + "entries/"))["results"][0]["entry"]["sides"][0]["force"]["reinforcements"][0]["crew"]
        == {}
    )
    assert (ada.experience(), ada.career()["alive"], ada.career()["battles"]) == (WORTH, True, 1)
    assert (ada.career()["chapters"][-1]["title"], ada.experience(ada.second)) == ("Ash Wastes", WORTH)


def test_an_honour_that_a_crew_arrives_with_is_chosen_in_its_campaign(db, bo):
    cy = Player("Cy", experience=12)
    campaign = Campaign(cy, bo)
    form = cy.pages.get(f"{cy.address()}honours/").url
    assert form == f"{campaign.page}crews/paperwork/"
    cy.pages.post(form, {f"{cy.first}:roll1": 7, f"{cy.first}:honour1": "Legend"})
    assert (cy.career()["honours"], cy.career()["due"]) == (["Legend"], "")


def test_a_replacement_is_named_when_bought_and_history_keeps_the_old_name(ada, bo):
    campaign = Campaign(ada, bo)
    campaign.say({"type": "economy-set", "economy": {"armoury": True}})
    campaign.fight(bo, kill(ada.first, bo.first))
    answers = {f"{ada.first}:fate": "fell", f"replaced:{ada.first}": "on", f"name:{ada.first}": "Second Dawn"}
    (fixture,) = campaign.fixtures()
    assert ada.pages.post(f"{campaign.page}fixtures/{fixture}/after/", answers).status_code == 302
    campaign.enter(ada)

    assert (ada.titan()["name"], ada.replacement()["name"]) == ("Ada 1", "Second Dawn")
    history = ada.pages.get(campaign.page + "history/").text
    assert "The fate of Ada 1" in history
    assert "replaced Ada 1 with Second Dawn" in history
    assert "Second Dawn" not in ada.pages.get(f"{campaign.page}fixtures/{fixture}/print/").text
    campaign.fight(bo, kill(bo.first, ada.first))
    assert (ada.replacement()["career"]["experience"], ada.career()["battles"]) == (WORTH, 1)


def test_a_crew_that_moves_to_another_titan_takes_its_record_there(db, bo):
    cy = Player("Cy", experience=10, honours=["Ejector Systems"])
    campaign = Campaign(cy, bo)
    alone = cy.force | {"reinforcements": cy.force["reinforcements"][:1]}
    sides = [{"id": "red", "player": "Cy", "force": alone}, {"id": "blue", "player": "Bo", "force": bo.force}]
    start = {"type": "start", "ruleset": "titanicus-2018", "campaign": campaign.id, "sides": sides}
    cy.log(
        f"/api/v1/battles/{ok(cy.api.post('/api/v1/battles/', start))['id']}/",
        kill(cy.first, bo.first),
        {"type": "end"},
    )
    who = {"member": 1, "unit": cy.first}
    campaign.say({"type": "fate-given", "fate": "fell", **who}, {"type": "escape-rolled", "die": 6, **who})
    campaign.say({"type": "new-half-taken", "to": cy.second, **who})
    assert (cy.career()["lost"], cy.career(cy.second)["experience"]) == (True, 9)


def stand_in(campaign, number, name, force):
    claim = ok(campaign.organiser.api.post(f"{campaign.api}members/{number}/claim/", {}))
    player = Player(name, force)
    ok(player.api.post(campaign.api + "join/", {"invite": claim["claim"]}))
    return player


@pytest.fixture
def fought(ada, bo):
    """A campaign with an armoury, in which Bo's first Titan has a kill."""
    campaign = Campaign(ada, bo)
    campaign.say({"type": "economy-set", "economy": {"armoury": True}})
    campaign.fight(bo, kill(ada.second, bo.first))
    return campaign


def test_the_same_roster_from_a_stand_in_is_the_same_titans(fought, ada, bo):
    cy = stand_in(fought, 2, "Cy", warhounds("Bo"))
    fought.enter(cy)
    assert "Pay for the changes" not in cy.pages.get(fought.page + "crews/paperwork/").text
    fought.fight(cy, kill(ada.first, cy.first))
    assert (fought.crews()[bo.first]["experience"], cy.experience(), bo.experience()) == (2 * WORTH, 2 * WORTH, WORTH)
    assert not bo.career()["chapters"][0]["serving"]


def test_a_stand_in_can_make_the_places_force_their_own(fought, bo):
    cy = stand_in(fought, 2, "Cy", warhounds("Cy"))
    builder = cy.pages.post(fought.page + "force/", {"adopt": ""}).url
    saved = ok(cy.api.get(f"/api/v1{builder.split('?')[0]}"))
    cy.legion, cy.first = saved["legion"], saved["report"]["units"][0]["id"]
    assert (cy.titan()["name"], cy.experience()) == ("Bo 1", WORTH)
    assert cy.pages.post(fought.page + "force/", {"adopt": ""}).status_code == 400


def test_the_page_asks_whether_a_stranger_is_a_titan_renamed(fought, bo):
    renamed = warhounds("Bo")
    renamed["reinforcements"][0]["name"] = "Fang"
    cy = stand_in(fought, 2, "Cy", renamed)
    asked = cy.pages.post(fought.page + "force/", {"force": cy.force_id})
    assert "Who is Fang?" in asked.text
    cy.pages.post(fought.page + "force/", {"force": cy.force_id, f"same:{cy.first}": bo.first})
    assert cy.experience() == WORTH


def test_namesakes_that_nothing_tells_apart_are_not_guessed(ada):
    twins = warhounds("Bo")
    for unit in twins["reinforcements"]:
        unit["name"] = "Hound"
    bo = Player("Bo", twins)
    campaign = Campaign(ada, bo)
    campaign.fight(bo, kill(ada.first, bo.second))
    cy = stand_in(campaign, 2, "Cy", twins)
    assert cy.api.put(campaign.api + "force/", {"force": cy.force}).json()["code"] == "which_titan"
    campaign.enter(cy, same={cy.first: bo.second})
    assert (cy.experience(), cy.experience(cy.second)) == (WORTH, 0)


def test_verify_finds_a_lost_chapter_and_rebuild_brings_it_back(transactional_db, ada, bo):
    ada.one_off(bo, kill(bo.first, ada.first))
    Campaign(ada, bo).fight(bo, kill(bo.first, ada.first), kill(ada.second, bo.second, fate="fell"))
    career = ada.career()
    call_command("verify")

    ChapterRecord.objects.all().delete()
    with pytest.raises(CommandError):
        call_command("verify")
    call_command("rebuild")
    call_command("verify")
    assert ada.career() == career


def test_a_challenge_that_is_not_accepted_leaves_the_opponents_titans_free(ada, bo):
    campaign, cy = Campaign(ada, bo), Player("Cy")
    ok(cy.api.post(campaign.api + "join/", {"invite": ok(ada.api.get(campaign.api))["invite"]}))
    bo.log(bo.start(cy, campaign=campaign.id), kill(cy.first, bo.first, fate="fell"), {"type": "end"})
    assert (cy.career()["alive"], cy.career()["chapters"]) == (True, [])


def test_a_crew_goes_on_into_the_next_season(ada, bo):
    first = Campaign(ada, bo)
    first.fight(bo, kill(ada.second, bo.first))
    second = Campaign(ada, existing=ok(ada.api.post(first.api + "next-season/", {"name": "Karsk"})))
    second.fight(bo, kill(ada.first, bo.first))
    assert (second.crews()[bo.first]["experience"], bo.experience()) == (2 * WORTH, 2 * WORTH)
    assert [each["serving"] for each in bo.career()["chapters"]] == [False, True]
