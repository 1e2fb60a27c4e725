"""Every player has a page that their rivals can see."""

import pytest

from campaign.models import Member
from campaign.transfer.campaign_file import write_campaign_file
from campaign.transfer.export import pack
from campaign.transfer.services import import_campaign
from legions.forces.selectors import owners_document
from legions.forces.services import create_force
from legions.showcase.models import Livery
from legions.titans.services import create_legion
from tests.campaign.club import END, kill, points, warhounds
from tests.campaign.league import League

CRIMSON = {"armour": "#9c2222", "panels": "#26262b", "trim": "#dcb562"}


@pytest.fixture
def league(db):
    return League()


def test_a_rival_sees_the_titans_the_games_and_how_the_two_have_fared(league):
    league.fight("Bo", "Cy", kill("cy-1", "bo-1"), points("red", 5), END)
    profile = league.clients["Cy"].get(league.api + "members/2/").json()
    page = league.browser("Cy").get(league.page + "players/2/").text

    assert [(each["name"], each["kills"]) for each in profile["titans"]] == [("Bo 1", 1), ("Bo 2", 0)]
    assert [(each["against"], each["outcome"]) for each in profile["games"]] == [("Cy", "won")]
    assert (profile["rank"], profile["against_you"]) == (1, {"won": 1, "drawn": 0, "lost": 0})
    assert "Bo 1" in page
    assert "Bo has won 1, drawn 0 and lost 0" in page
    assert f'href="{league.page}players/2/"' in league.browser("Cy").get(league.page + "standings/").text


def test_a_rival_sees_nothing_private_and_no_controls(league):
    league.enter("Bo", warhounds("Bo") | {"notes": "Flank on the left"})
    claim = league.clients["Bo"].post(league.api + "members/2/claim/", {}).json()["claim"]
    league.decree("configured", settings={"hide_ladder": True})
    reply = league.clients["Cy"].get(league.api + "members/2/")
    seen = league.browser("Cy").get(league.page + "players/2/").text + reply.text

    assert [each for each in ("Flank", claim, "drop-out", 'name="away"') if each in seen] == []
    assert reply.json()["rank"] is None
    assert claim in league.browser("Bo").get(league.page + "players/2/").text


def test_a_legions_colours_are_shown_and_travel_with_an_export(league):
    owner = league.users["Ada"]
    legion = create_legion(owner=owner, name="The Red Hand", ruleset="titanicus-2018")
    Livery.objects.create(legion=legion, **CRIMSON)
    league.enter("Ada", owners_document(create_force(owner=owner, document=warhounds("Ada"), legion=legion)))
    assert "The Red Hand" in league.browser("Bo").get(league.page + "players/1/").text
    data = write_campaign_file(pack(Member.objects.get(user=owner).campaign))
    moved = import_campaign(organiser=league.users["Cy"], data=data)

    for campaign in (league.id, moved.pk):
        profile = league.clients["Cy"].get(f"/api/v1/campaigns/{campaign}/members/1/").json()
        assert profile["colours"] == CRIMSON
        assert "9c2222" in profile["titans"][0]["portrait"]["url"]
