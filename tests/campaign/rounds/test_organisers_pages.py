import pytest
from django.test import Client

from campaign import journal
from campaign.models import Campaign, Member
from rules_core.crews.ladder import LADDER
from tests.campaign.armoury.test_armoury import WIN, armoury, enter, say, switch_on
from tests.campaign.club import END, kill, warhounds
from tests.campaign.rounds.test_running import PASSWORD, browser, teams


@pytest.fixture
def ada(club):
    return browser(club.users["Ada"])


def test_saved_scoring_reaches_past_games_and_a_bad_limit_stays_in_the_form(club, ada):
    club.fight("Ada", "Bo", WIN, END)
    typed = {"section": "scoring", "win": 5, "draw": 2, "loss": 1, "bye": 4, "walkover_vp": 0, "tie_1": "schedule"}
    refused = ada.post(club.page + "settings/", {"section": "rounds", "pairing": "swiss", "limits": "lots"})
    assert (refused.status_code, 'value="lots"' in refused.text) == (400, True)
    ada.post(club.page + "settings/", {"section": "campaign", "name": "Belt", "public": "on"})
    assert '<option value="schedule" selected>' in ada.post(club.page + "settings/", typed, follow=True).text
    assert club.points() == {"Ada": 5, "Bo": 1}
    assert "Belt" in Client().get(club.page).text


def test_a_stand_in_takes_the_place_with_its_results(club):
    club.fight("Bo", "Ada", WIN, END)
    bo = browser(club.users["Bo"])
    assert club.page + "players/2/" in bo.get(club.page).text
    link = bo.post(club.page + "players/2/", {"action": "offer"}, follow=True).context["link"].address
    club.sign_up("Cy")
    assert browser(club.users["Cy"]).post(link).url == club.page
    assert club.points() == {"Cy": 3, "Ada": 0}
    assert bo.get(club.page).status_code == 404


def test_an_unclaimed_name_is_mended_and_keeps_its_results(club, ada):
    battle = club.fight("Bo", "Ada", WIN, END)
    Member.objects.filter(name="Bo").update(user=None)
    assert 'value="Bo"' in ada.get(club.page + "players/2/").text
    assert ada.post(club.page + "players/2/", {"action": "rename", "name": " Bo  Lind "}).status_code == 302
    assert club.points() == {"Bo Lind": 3, "Ada": 0}
    assert "Bo Lind" in ada.get(battle.removeprefix("/api/v1")).text
    assert club.organiser.put(club.api + "members/2/name/", {"name": "bo lind"}).status_code == 204
    assert club.points() == {"bo lind": 3, "Ada": 0}


def test_a_new_name_must_be_free_and_for_a_place_with_no_account(club, ada):
    club.organiser.post(club.api + "members/", {"name": "Cy"})
    for number, name, cause in ((3, "ADA", "Another player"), (3, " ", "one letter"), (2, "Di", "has an account")):
        refused = club.organiser.put(f"{club.api}members/{number}/name/", {"name": name})
        assert (refused.status_code, cause in refused.text) == (400, True)
    refused = ada.post(club.page + "players/3/", {"action": "rename", "name": "BO"})
    assert (refused.status_code, 'value="BO"' in refused.text) == (400, True)
    assert browser(club.users["Bo"]).post(club.page + "players/3/", {"action": "rename"}).status_code == 403
    assert club.points().keys() == {"Ada", "Bo", "Cy"}


def test_an_organiser_sees_whose_force_breaks_a_rule_and_which(club, ada):
    assert "has faults" not in ada.get(club.page + "players/").text
    enter(club, "Bo", warhounds("Bo") | {"limit": 400})
    assert ada.get(club.page + "players/").text.count("Force has faults") == 1
    assert "40 over" in ada.get(club.page + "players/2/").text


def test_a_draft_shows_the_points_of_a_player_who_has_yet_to_play(club, ada):
    ada.post(club.page + "players/2/", {"action": "adjust", "points": 2, "reason": "Painted"})
    draft = ada.get(club.page + "rounds/1/pair/").text
    assert "2 pts" in draft
    assert "0 pts" in draft


def test_organisers_are_appointed_and_the_last_cannot_step_down(club, ada):
    bo = browser(club.users["Bo"])
    assert bo.post(club.page + "players/2/", {"action": "appoint"}).status_code == 403
    assert ada.post(club.page + "players/1/", {"action": "dismiss"}).status_code == 400
    ada.post(club.page + "players/2/", {"action": "appoint"})
    assert ada.post(club.page + "players/1/", {"action": "dismiss"}).url == club.page
    assert [each.get(club.page + "organise/").status_code for each in (ada, bo)] == [403, 200]


def test_a_replaced_invitation_lets_nobody_in(club, ada):
    link = ada.post(club.page + "invitation/", follow=True).context["link"].address
    assert [Client().get(each).status_code for each in (f"/join/{club.invite}/", link)] == [404, 200]
    Client().post(f"/signup/{club.invite}/", {"username": "Cy", "password": PASSWORD})
    assert Campaign.objects.get().members.count() == 2


def test_adjustments_and_grants_need_a_reason_and_count_once(club, ada):
    switch_on(club)
    for page, typed in (
        ("players/2/", {"action": "adjust", "points": -2, "key": "a"}),
        ("armoury/?member=2", {"grant": "", "amount": 50, "key": "g"}),
    ):
        codes = [ada.post(club.page + page, typed | {"reason": why}).status_code for why in ("", "Paint", "Paint")]
        assert codes == [400, 302, 302]
    assert (club.points()["Bo"], armoury(club)["balance"]) == (-2, 250)


def test_a_finished_campaign_takes_no_game_until_reopened(club, ada):
    game = {"first": 1, "second": 2}
    for _ in range(2):
        ada.post(club.page + "finish/")
        assert ada.post(club.page + "organise/", game).status_code == 400
        ada.post(club.page + "finish/", {"reopen": ""})
    assert ada.post(club.page + "organise/", game).status_code == 302
    assert "already paired" in ada.post(club.page + "organise/", game).text
    ada.post(club.page + "organise/", game | {"extra": "on"})
    assert teams(club) == [((1,), (2,))] * 2


def test_the_gap_in_strength_counts_the_armoury(club, ada):
    switch_on(club)
    for name in ("Ada", "Bo"):
        enter(club, name, warhounds(name))
    say(club, "Ada", "granted", member=2, amount=40)
    for page in (
        ada.get(club.page + "rounds/1/pair/"),
        ada.post(club.page + "organise/", {"first": 1, "second": 2}, follow=True),
    ):
        assert "Stronger by 40 points: Bo." in page.text


def test_an_unearned_honour_and_an_overspend_are_flagged_until_ruled_on(club, ada):
    switch_on(club, opening=0, per_battle=0, salvage=0)
    for name in ("Ada", "Bo"):
        enter(club, name, warhounds(name))
    club.fight("Ada", "Bo", kill("bo-2", "ada-1", fate="fell"), WIN, END)
    first = len(journal.history_of(Campaign.objects.get())) + 1
    for kind, fields in (
        ("granted", {"amount": 500}),
        ("experience-awarded", {"unit": "bo-1", "experience": LADDER.rungs[1].experience}),
        ("replaced", {"unit": "bo-2"}),
        ("honour-rolled", {"unit": "bo-1", "total": 12}),
        ("honour-picked", {"unit": "bo-1", "honour": "Damage Control"}),
    ):
        said = say(club, "Ada", kind, member=2, **fields)
        assert said.status_code == 201, said.content
    assert say(club, "Ada", "retracted", events=[first, first + 1]).status_code == 201
    page = ada.get(club.page + "organise/")
    honour, overspend = page.context["overview"].flags
    assert "Damage Control" in page.text
    assert "Bo 1" in honour.text
    assert "Keep" in ada.get(honour.address).text
    ada.post(overspend.address, {"keep": first + 2})
    assert ada.get(club.page + "organise/").context["overview"].flags == [honour]


def test_the_next_step_follows_the_campaign(club, ada):
    def step():
        return ada.get(club.page + "organise/").context["step"]

    assert step() == "pair"
    ada.post(club.page + "rounds/1/open/", {"draft": "1-2"})
    assert step() == "next"
    club.join("Cy")
    assert step() == "pair"
    club.fight("Ada", "Bo", WIN, END)
    assert step() == "next"
    say(club, "Ada", "configured", settings={"rounds": 1})
    assert step() == "finish"


def test_added_names_take_the_chosen_side_and_known_ones_keep_theirs(club, ada):
    say(club, "Ada", "configured", settings={"sides": ["Loyalists", "Traitors"]})
    roll = ada.post(club.page + "players/", {"names": "bo\nCy", "side": "Traitors"}, follow=True).context["roll"]
    assert {place.name: (status.side, bool(claim)) for place, status, claim in roll} == {
        "Ada": ("", False),
        "Bo": ("", False),
        "Cy": ("Traitors", True),
    }
