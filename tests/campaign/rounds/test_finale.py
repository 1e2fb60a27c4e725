"""One battle of the whole club. Ada organises, and the players take the two sides in turn."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign import journal
from campaign.models import Campaign
from rules_core.campaign.rounds.pairings import explained
from rules_core.forces import Machine
from rules_core.registry import ruleset_named
from tests.campaign.club import Club, warhounds
from tests.campaign.league import League

PLAYERS = ("Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus")
SIDES = ("Loyalists", "Traitors")
TEAMS = [[1, 3, 5, 7], [2, 4, 6]]


class War(League):
    def __init__(self, players=PLAYERS, ruleset="titanicus-2018", force=warhounds):
        Club.__init__(self, *players, ruleset=ruleset)
        self.decree("configured", settings={"sides": SIDES, "limits": [1500]})
        for place, name in enumerate(players):
            self.decree("side-taken", member=place + 1, side=SIDES[place % 2])
            self.enter(name, force(name))

    def finale(self, **fields):
        paired = {"type": "paired", "round": 1, "teams": TEAMS} | fields
        return self.organiser.post(self.api + "events/", {"events": [paired]}).json()["numbers"][0]

    def begin(self, fixture):
        begun = self.organiser.post(f"{self.api}fixtures/{fixture}/battle/", {})
        assert begun.status_code == 201, begun.content
        return begun.json()["id"]

    def season(self):
        return journal.read_season(Campaign.objects.get(pk=self.id))


@pytest.fixture
def war(db):
    return War()


def as_drawn(page, **typed):
    return dict(re.findall(r'name="(player-\d+|limit_for)" value="(\w*)"[^>]* checked', page.text)) | typed


def test_everyone_by_sides_replaces_the_pairings_and_has_its_own_limit(war):
    ada, address = war.browser("Ada"), war.page + "rounds/1/teams/"
    war.decree("paired", round=1, teams=[[1], [2]])
    form = as_drawn(ada.get(address + "?everyone"), name="The Gate", limit=1200, limit_for="side")
    for key in ("first", "first", "second"):
        page = ada.post(address, form | {"key": key}, follow=True)
    assert "The Gate (Loyalists v Traitors)" in page.text
    (game,) = war.organiser.get(war.api + "fixtures/").json()["results"]
    assert game["teams"] == TEAMS
    assert "1,200 points a side, 300 v 400 a player" in ada.get(f"{war.page}fixtures/{game['id']}/").text
    war.begin(game["id"])
    assert {fault.rpartition(" ")[2] for fault in war.latest()["faults"] if "limit" in fault} == {"300.", "400."}


def test_an_absent_player_is_left_out_and_the_rest_keep_their_line_ups(war):
    ada, fixture = war.browser("Ada"), war.finale(limit=2000)
    war.decree("marched", member=2, fixture=fixture, units=["bo-1"])
    war.decree("away", member=7, round=1)
    address = f"{war.page}fixtures/{fixture}/teams/"
    ada.post(address, as_drawn(ada.get(address), limit=1000))
    assert (war.latest()["teams"], war.latest()["marching"]) == ([[1, 3, 5], [2, 4, 6]], {"2": ["bo-1"]})
    assert "away" in war.say("Ada", "rearranged", fixture=fixture, teams=TEAMS).text
    war.begin(fixture)
    assert "can no longer change" in ada.post(address, {"limit": 9}, follow=True).text
    assert war.season().limit_for(1, war.season().schedule.fixtures[fixture].paired) == 1000


def test_neither_an_ally_with_no_list_nor_one_who_has_just_chosen_holds_up_the_battle(war):
    war.join("Hal")
    fixture = war.finale(teams=[[1, 3, 5, 7], [2, 4, 6, 8]])
    war.decree("marched", member=2, fixture=fixture, units=["bo-1"])
    drawn_earlier = {
        "chosen": [2, 4, 8],
        "march-2": ["bo-1", "bo-2"],
        "march-4": ["di-1"],
        "do": "begin",
        "anyway": "on",
    }
    assert war.browser("Di").post(f"{war.page}fixtures/{fixture}/", drawn_earlier).url.startswith("/battles/")
    assert [unit for unit in war.fielded() if unit[:2] in ("bo", "di")] == ["bo-1", "di-1"]
    assert war.report("Hal", fixture, scores=[1, 2])["status"] == "provisional"


def test_a_team_has_ten_players_at_most(club):
    ada = League.browser(club, "Ada")
    for number in range(10):
        club.join(f"Player {number}")
    teams = [list(range(1, 12)), [12]]
    refused = club.organiser.post(club.api + "events/", {"events": [{"type": "paired", "round": 1, "teams": teams}]})
    assert (refused.status_code, "10" in refused.text) == (400, True)
    form = {f"player-{member}": team for team in (0, 1) for member in teams[team]} | {"limit_for": "player"}
    assert "at most 10 players, and one of these has 11" in ada.post(club.page + "rounds/1/teams/", form).text
    assert ada.post(club.page + "rounds/1/teams/", form | {"player-11": 1}).status_code == 302


def test_an_ally_lands_on_their_own_titan_and_finds_the_battle_in_their_list(war):
    battle, flo = war.begin(war.finale()), war.browser("Flo")
    war.log(f"/api/v1/battles/{battle}/", {"type": "phase", "round": 1, "phase": "movement"}, by="Flo")
    page = flo.get(f"/battles/{battle}/")
    assert (page.context["current"].unit.id, page.context["own_side"]) == ("flo-1", "blue")
    assert re.findall('class="whose">(\\w+)', page.text) == ["Ada", "Cy", "Ed", "Gus", "Flo", "Bo", "Di"]
    assert battle in flo.get("/battles/").text


def test_each_player_adds_their_own_losses_and_the_game_counts_once_for_a_side(war):
    fixture = war.finale()
    war.report("Cy", fixture, scores=[20, 12], losses={"cy-1": "bo-1"})
    assert war.report("Di", fixture, scores=[20, 12], losses={"di-2": "ed-1"})["status"] == "provisional"
    game = war.report("Ed", fixture, scores=[20, 12], losses={"ed-2": None})
    assert (game["status"], game["outcome"]) == ("provisional", "Loyalists win, 20 to 12")
    assert war.report("Flo", fixture, scores=[20, 12])["status"] == "confirmed"
    lost = {unit for _, unit, result in war.season().schedule.fixtures[fixture].units() if result.service.destroyed}
    assert lost == {"cy-1", "di-2", "ed-2"}
    assert war.points() == {name: 0 if place % 2 else 3 for place, name in enumerate(PLAYERS)}
    assert "1. Loyalists: 3 pts" in war.browser("Ada").get(war.page + "organise/").text
    assert explained(war.season(), 2, [((1,), (2,))])[0].why == ""


def test_a_claim_to_another_kill_still_disputes_the_report(war):
    fixture = war.finale()
    war.report("Cy", fixture, scores=[20, 12])
    assert war.report("Di", fixture, scores=[20, 12], losses={"di-1": None, "cy-1": "di-2"})["status"] == "disputed"


@pytest.mark.parametrize("ruleset", ["titanicus-2018", "titan-legions", "titanicus-ii"])
def test_allies_with_the_same_list_all_take_the_field(db, ruleset):
    force = ruleset_named(ruleset).forces.stand_ins("Pack", [Machine(id="titan", name="Ira", kind="Reaver")])
    war = War(ruleset=ruleset, force=lambda name: force)
    fixture = war.finale()
    form = war.browser("Flo").get(f"{war.page}fixtures/{fixture}/result/").text
    assert re.findall(r'<details class="fold" open><summary>(\w+)', form) == ["Flo"]
    war.report("Flo", fixture, scores=[1, 2])
    assert sorted(member for member, *_ in war.season().schedule.fixtures[fixture].units()) == list(range(1, 8))


def test_a_large_game_comes_back_from_a_sheet_and_from_the_campaigns_file(db):
    war, other = War(("Ada", "Bo", "Cy; the Bold", "Di", "Ed;", "Flo", "Gus")), Club("Zed")
    war.report("Di", war.finale(name="The Gate", limit=900), scores=[3, 9])
    sheet = war.organiser.get(war.api + "sheets/export/csv/").content
    for club, added in ((war, 0), (other, 1)):
        sent = club.organiser.post(club.api + "sheets/", {"file": SimpleUploadedFile("r", sheet)}, "multipart")
        assert sent.json()["added"] == added
    assert other.points() == war.points() | {"Zed": 0}
    file = SimpleUploadedFile("c.json", war.organiser.get(war.api + "export/").content)
    copy = war.organiser.post("/api/v1/campaigns/import/", {"file": file}, "multipart").json()["id"]
    page = war.browser("Ada").get(f"/campaigns/{copy}/fixtures/{war.latest()['id']}/").text
    assert all(words in page for words in ("The Gate", "900 points a player", "Traitors win, 9 to 3"))
