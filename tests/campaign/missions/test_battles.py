"""A campaign's battles are played under their round's mission, or else under one that the players choose."""

import pytest

from battles.models import Battle
from battles.selectors import current_log
from catalogues.services import create_catalogue
from rules_core.missions.library import KIND
from tests.campaign.club import END
from tests.campaign.missions.support import SIEGE, set_mission
from tests.catalogues.support import save

BOUNTY = [{"name": "Bounty", "points": 99, "per": "own-surviving", "side": "red"}]
RIGGED = {"name": "Rigged", "objectives": BOUNTY}


def state(league):
    return current_log(Battle.objects.get(pk=league.latest()["battle"])).state


def scorers(league):
    return {each.name: each.side for each in state(league).objectives}


def begin(league, fixture, by="Bo", **options):
    return league.clients[by].post(f"{league.api}fixtures/{fixture}/battle/", {"options": options})


def log(league, entry, by="Bo"):
    return league.clients[by].post(f"/api/v1/battles/{league.latest()['battle']}/entries/", entry)


def change_to(mission):
    return {"type": "set-mission", "mission": mission, "override": "We agreed"}


WAYS = {
    "line-up page": lambda league, game: league.browser("Bo").post(
        f"{league.page}fixtures/{game}/", {"do": "begin", "mission": "open"}
    ),
    "result": lambda league, game: league.report("Bo", game, scores=[3, 1], options={"mission": "open"}),
    "pairing's API": lambda league, game: begin(league, game, mission=RIGGED),
    "start entry": lambda league, game: league.clients["Bo"].post(
        "/api/v1/battles/",
        league.start_entry("Bo", "Cy")
        | {"mission": RIGGED, "objectives": BOUNTY, "mission_fixed": False, "red": "blue"},
    ),
}


@pytest.mark.parametrize("way", WAYS)
def test_a_battle_gets_its_rounds_mission_however_it_begins(league, way):
    set_mission(league, SIEGE)
    WAYS[way](league, league.pair())
    assert (state(league).mission.name, state(league).setup.mission_fixed) == ("Siege", True)
    assert scorers(league) == {"Gate": "red", "Walls": "blue"}


def test_a_player_cannot_take_reds_part_by_writing_the_start(league):
    set_mission(league, SIEGE)
    game = league.pair()
    league.decree("objectives-set", objectives=BOUNTY)
    league.challenge("Cy", "Bo")
    assert scorers(league) == {"Bounty": "blue", "Gate": "blue", "Walls": "red"}
    assert "Bo plays red" in league.browser("Cy").get(f"{league.page}fixtures/{game}/").text


def test_the_side_that_the_organiser_names_plays_red(league):
    league.decree("configured", settings={"sides": ["Loyalists", "Traitors"]})
    league.decree("side-taken", member=3, side="Traitors")
    set_mission(league, SIEGE, red="Traitors")
    game = league.pair()
    assert "Cy plays red" in league.browser("Bo").get(f"{league.page}fixtures/{game}/").text

    claims = {"claims:blue:gate": "1", "claims:red:walls": "2", "mission": "Open"}
    league.browser("Bo").post(f"{league.page}fixtures/{game}/result/", claims)
    assert league.latest()["scores"] == [4, 5]
    gate, _, walls = league.browser("Bo").get(f"{league.page}fixtures/{game}/").text.rpartition("Walls")
    assert ("Cy only</span>" in gate, "Bo only</span>" in walls) == (True, True)


def test_a_postponed_game_keeps_its_rounds_mission_and_a_challenge_takes_the_present_one(league):
    set_mission(league, SIEGE)
    set_mission(league, "Reaping Ground", 2)
    game = league.pair()
    league.say("Bo", "postponed", member=2, fixture=game)
    league.organiser.post(league.api + "rounds/", {"round": 2})
    league.challenge("Bo", "Cy")
    assert state(league).mission.name == "Siege"
    league.challenge("Bo", "Cy")
    assert state(league).mission.name == "Reaping Ground"


def test_a_battle_that_has_begun_keeps_its_mission_when_the_rounds_is_changed(league):
    set_mission(league, SIEGE)
    game = league.pair()
    begin(league, game)
    set_mission(league, "Reaping Ground")
    assert state(league).mission.name == "Siege"
    assert "Mission: Siege" in league.browser("Bo").get(f"{league.page}fixtures/{game}/").text
    assert "1 battle of this round has begun" in league.browser("Ada").get(league.page + "rounds/1/mission/").text


def test_only_an_organiser_can_change_a_fixed_mission(league):
    set_mission(league, SIEGE)
    begin(league, league.pair())
    assert log(league, {"type": "set-mission", "red": "blue"}).status_code == 201
    for entry in (
        change_to("open"),
        {
            "type": "set-mission",
            "among": ["open", "hold-the-ridge"],
            "override": "Why not",
            "answers": {"mission": [1]},
        },
        {"type": "correct", "entry": 2, "with": change_to(RIGGED)},
    ):
        assert "only an organiser can change it" in log(league, entry).text

    assert log(league, change_to("open"), by="Ada").status_code == 201
    assert "only an organiser can change it" in log(league, {"type": "correct", "entry": 3, "with": None}).text
    assert state(league).mission.name == "Open"


def test_with_no_rounds_mission_a_player_may_bring_their_own(league):
    begin(league, league.pair(), mission=RIGGED)
    assert (state(league).mission.name, "Bounty" in scorers(league)) == ("Rigged", True)
    assert log(league, change_to(RIGGED | {"name": "Vital Cargo"})).status_code == 201  # A blank is anyone's to fill.


def test_a_players_card_cannot_pass_for_one_of_the_campaigns(league):
    catalogue = create_catalogue(owner=league.users["Ada"], name="Ash Club", ruleset="titanicus-2018")
    save(catalogue, KIND, "Night Raid", rounds=3)
    league.organiser.put(league.api + "catalogue/", {"catalogue": str(catalogue.pk)})
    begin(league, league.pair(), mission=RIGGED | {"name": "Reaping Ground"})
    assert (state(league).mission.name, "Bounty" in scorers(league)) == ("Reaping Ground", False)
    assert "differs from the campaign’s" in log(league, change_to(RIGGED | {"name": "Night Raid"})).text
    assert log(league, {"type": "set-mission", "mission": "Night Raid"}).status_code == 201
    assert state(league).mission.rounds == 3
    assert log(league, {"type": "correct", "entry": 2, "with": None}).status_code == 201
    assert state(league).mission.name == "Reaping Ground"


def test_a_player_can_neither_fix_a_mission_nor_bring_stratagem_cards(league):
    start, bo = league.start_entry("Bo", "Cy"), league.clients["Bo"]
    own = create_catalogue(owner=league.users["Bo"], name="Bo’s", ruleset="titanicus-2018")
    for smuggled in ({"cards": [{"name": "Tar Pit", "cost": 0}]}, {"catalogue": str(own.pk)}):
        assert bo.post("/api/v1/battles/", start | smuggled).status_code == 400
    bo.post("/api/v1/battles/", start | {"mission_fixed": True})
    assert not state(league).setup.mission_fixed


def test_changing_the_mission_of_a_confirmed_result_is_only_a_proposal(league):
    game = league.pair()
    begin(league, game, mission="open")
    log(league, {"type": "destroyed", "unit": "cy-1"})
    log(league, {"type": "points", "side": "red", "amount": 1})
    log(league, END)
    league.say("Cy", "confirmed", member=3, fixture=game, version=league.latest()["version"])
    assert log(league, {"type": "correct", "entry": 3, "with": change_to("titanic-clash")}).status_code == 201
    assert (league.latest()["scores"], len(league.latest()["proposals"])) == ([1, 0], 1)


def test_a_line_up_is_judged_under_the_rounds_mission(league):
    bo, page = league.browser("Bo"), f"{league.page}fixtures/{league.pair()}/"
    assert "needs at least one maniple" in bo.get(page).text
    set_mission(league, "Titanic Clash")
    assert "needs at least one maniple" not in bo.get(page).text


def test_the_printed_sheet_has_the_map_and_each_sides_claims_by_round(league):
    set_mission(league, SIEGE)
    sheet = league.browser("Bo").get(f"{league.page}fixtures/{league.pair()}/print/").text
    bo, cy = sheet.split("Lost by")[0].split("Objectives of ")[1:]
    assert ("Gate" in bo, "Walls" in bo, "Gate" in cy) == (True, False, False)
    assert "<td>×</td><td></td><td></td><td></td></tr>" in cy
    assert ("Bo plays red" in sheet, "claims of Gate" in sheet) == (True, False)
    assert 'class="mission-map"' in sheet
