import re

from django.utils.html import strip_tags

from campaign.models import Campaign
from tests.campaign.club import END, kill, points


def steps(league, name):
    page = league.browser(name).get(league.page).text
    return [strip_tags(each) for each in re.findall(r'class="step-title"[^>]*>(.*?)</[ap]>', page)]


def test_each_reader_is_led_to_what_they_should_do_next(league, client):
    league.join("Di")
    assert steps(league, "Di") == ["Enter your force"]
    assert steps(league, "Bo") == ["Wait to be paired."]
    assert steps(league, "Ada") == ["Enter your force", "Pair the round"]

    league.decree("withdrew", member=1)
    league.decree("away", member=4, round=1)
    fixture = league.decree("paired", round=1, teams=[[2], [3]])
    assert steps(league, "Bo") == ["Round 1 against Cy"]
    assert steps(league, "Ada") == ["The round is under way."]

    league.report("Bo", fixture, scores=[9, 2])
    assert steps(league, "Cy") == ["Confirm or dispute round 1 against Bo"]
    assert steps(league, "Bo") == ["You have had your game this round."]
    assert steps(league, "Ada") == ["Move on to round 2"]

    Campaign.objects.update(public=True)
    assert "You are watching." in client.get(league.page).text


def test_the_next_battle_has_its_mission_limit_and_stake(league):
    league.decree("configured", settings={"limits": [1250]})
    league.decree("economy-set", economy={"territories": True})
    league.organiser.put(league.api + "rounds/1/mission/", {"mission": "Hold the Ridge"})
    league.decree("staked", member=2, fixture=league.pair(), territory="Star Port")
    step = league.browser("Cy").get(league.page).text.split('id="next-step"')[1].split("</section>")[0]
    assert all(each in step for each in ("Hold the Ridge", "1,250 points", "Star Port is at stake"))


def test_a_result_is_told_with_its_kills_and_the_killer_leads_the_titans(league):
    assert "Ready to march" in league.browser("Cy").get(league.page).text
    league.fight("Bo", "Cy", points("blue", 20), kill("cy-1", "bo-2", fate="fell"), END)
    page = league.browser("Cy").get(league.page).text
    assert re.search(r"Cy beat Bo <span[^>]*>20–\d+", page)
    assert "Bo 2 destroyed Cy 1." in page
    assert league.clients["Cy"].get(league.api + "dashboard/").json()["summary"]["titans"][0]["name"] == "Bo 2"


def test_a_long_ladder_is_cut_short_but_keeps_the_readers_own_row(league):
    for number in range(12):
        league.organiser.post(league.api + "members/", {"name": f"Aaron {number}"})
    table = league.browser("Cy").get(league.page).text.split('id="standings"')[1].split("</table>")[0]
    assert (table.count('scope="row"'), ">Cy<" in table, ">Bo<" in table) == (13, True, False)
