import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign import journal
from campaign.models import Campaign
from legions.models import Force
from rules_core.campaign.season import season_of
from rules_core.forces import Machine
from rules_core.registry import ruleset_named
from tests.campaign.club import END, Club, kill, warhounds
from tests.campaign.forces.test_battle_lists import choose
from tests.campaign.league import League

A_WARHOUND = [{"kind": "Warhound", "by": "bo-1"}]


def pack(ruleset, player):
    units = [Machine(f"{player.lower()}-{number}", f"{player} {number}", "Warhound") for number in (1, 2)]
    return ruleset_named(ruleset).forces.stand_ins(player, units)


class HalfListed(League):
    """Bo has entered a force, and Cy has not."""

    def __init__(self, ruleset="titanicus-2018"):
        Club.__init__(self, "Ada", "Bo", "Cy", ruleset=ruleset)
        self.decree("economy-set", economy={"armoury": True})
        self.decree("crew-rules-set", rules={"for_marching": 1})
        self.enter("Bo", pack(ruleset, "Bo"))
        self.game = self.pair()

    def earned(self):
        return {unit: row["experience"] for unit, row in self.crews().items()}


@pytest.mark.parametrize("ruleset", ["titanicus-2018", "titan-legions", "titanicus-ii"])
def test_a_missing_list_costs_nothing_and_a_late_one_earns_the_same(db, ruleset):
    league = HalfListed(ruleset)
    league.report("Bo", league.game, scores=[5, 0], losses={"bo-2": None}, enemies=A_WARHOUND)
    settled = league.report("Cy", league.game, scores=[5, 0])
    before = league.earned(), league.armoury(2)["balance"]
    assert (settled["status"], before[0]["bo-1"] > 1) == ("confirmed", True)

    assert choose(league, "Cy", league.game, pack(ruleset, "Cy")).json()["code"] == "which_fell"
    after = {"lost": {"enemy3-Warhound-1": "cy-2"}, "kills": {"bo-2": "cy-1"}}
    assert choose(league, "Cy", league.game, pack(ruleset, "Cy"), after=after).json() == settled
    now = league.earned()
    assert ({unit: now[unit] for unit in before[0]}, league.armoury(2)["balance"]) == before
    assert (now["cy-1"], league.armoury(3)["wrecks"]) == (now["bo-1"], ["cy-2"])
    assert league.armoury(2)["balance"] - league.armoury(3)["balance"] == 75  # The winner's bonus.
    season = journal.season_now(Campaign.objects.get())
    assert season.barracks.veterans == season_of(season.events, season.results).barracks.veterans
    battle, pairing = f"/battles/{settled['battle']}/", f"{league.page}fixtures/{league.game}/"
    cy = league.browser("Cy")
    for page in (battle, battle + "report/", pairing + "print/", pairing + "after/", pairing + "result/"):
        assert cy.get(page).status_code == 200, page
    swapped = choose(league, "Cy", league.game, pack(ruleset, "Cy"), after={"lost": {"enemy3-Warhound-1": "cy-1"}})
    assert swapped.json()["code"] == "loss_stands"


def test_a_kill_is_added_to_the_opponents_report_and_is_only_proposed_once_that_is_settled(db):
    league = HalfListed()
    league.report("Cy", league.game, scores=[5, 0])
    assert league.report("Bo", league.game, scores=[5, 0], enemies=A_WARHOUND)["status"] == "provisional"
    assert league.report("Cy", league.game, scores=[5, 0])["status"] == "confirmed"
    earned = league.earned()
    (proposal,) = league.report("Bo", league.game, scores=[5, 0], enemies=A_WARHOUND * 2)["proposals"]
    assert league.earned() == earned
    assert "Warhound fell" in league.browser("Cy").get(f"{league.page}fixtures/{league.game}/").text
    league.say("Cy", "proposal-accepted", member=3, fixture=league.game, proposal=proposal["id"])
    assert league.earned()["bo-1"] == 2 * earned["bo-1"] - 1


def test_the_terminals_open_on_counted_stand_ins_whose_deeds_a_late_list_takes_over(db):
    league = HalfListed()
    page, bo = f"{league.page}fixtures/{league.game}/", league.browser("Bo")
    assert "Count what they field" in bo.post(page, {"do": "begin", "chosen": 3}).text
    assert bo.post(page, {"do": "begin", "chosen": 3, "count-3-0": 1}).status_code == 302
    battle = f"/api/v1/battles/{league.latest()['battle']}/"
    league.log(
        battle, kill("bo-2", "enemy3-1"), kill("enemy3-1", "bo-1"), END | {"scores": {"red": 1, "blue": 0}}, by="Bo"
    )
    assert set(league.earned()) == {"bo-1", "bo-2"}
    league.enter("Cy", warhounds("Cy"))
    cy = league.browser("Cy")
    assert "Add your list" in cy.get(league.page).text
    assert "Which was the Warhound that fell?" in cy.post(page + "force/", {"force": "entered"}).text
    answers = {"force": "entered", "recalled": "on", "marched": ["cy-2"], "lost:enemy3-1": "cy-2"}
    assert cy.post(page + "force/", answers).status_code == 302
    assert (league.crews()["cy-2"]["kills"], league.armoury(3)["wrecks"]) == (1, ["cy-2"])


def test_the_result_form_takes_a_kill_by_class(db):
    league = HalfListed()
    form = {"score:red": 5, "score:blue": 0, "stand-ins": "on", "stand-ins-3-0": "Reaver", "stand-ins-3-0-by": "bo-1"}
    page = league.browser("Bo").post(f"{league.page}fixtures/{league.game}/result/", form, follow=True)
    assert "Cy’s Reaver was destroyed by Bo 1." in page.text
    assert league.crews()["bo-1"]["kills"] == 1


def test_a_late_list_for_a_game_of_scores_alone_earns_its_marching_and_is_carried_in_the_campaigns_file(db):
    league = HalfListed()
    game = league.decree("paired", round=1, teams=[[1], [3]], extra=True)
    assert league.report("Cy", game, scores=[0, 5])["battle"] is None
    choose(league, "Ada", game, warhounds("Cy"), member=3, after={"marched": ["cy-2"]})
    league.report("Bo", league.game, scores=[5, 0], enemies=A_WARHOUND)
    earned = league.earned()
    assert (earned["cy-2"], "cy-1" in earned) == (1, False)
    file = SimpleUploadedFile("campaign.json", league.organiser.get(league.api + "export/").content)
    assert league.browser("Ada").post("/campaigns/import/", {"file": file}).status_code == 302
    copy = journal.season_now(Campaign.objects.exclude(pk=league.id).get())
    assert {each.unit: each.career.crew.experience for each in copy.barracks.veterans.values()} == earned


@pytest.mark.parametrize("ruleset", ["titanicus-2018", "titan-legions", "titanicus-ii"])
def test_an_ally_with_no_list_holds_up_nobody(db, ruleset):
    league = HalfListed(ruleset)
    league.enter("Ada", pack(ruleset, "Ada"))
    game = league.decree("paired", round=1, teams=[[2], [1, 3]], extra=True)
    league.report("Bo", game, scores=[5, 0], losses={"bo-2": None, "ada-1": "bo-1"}, enemies=A_WARHOUND)
    after = {"marched": ["cy-1"], "kills": {"bo-2": "cy-1"}}
    assert choose(league, "Cy", game, pack(ruleset, "Cy"), after=after).status_code == 200
    kills = {unit: row["kills"] for unit, row in league.crews().items() if row["kills"]}
    assert (kills, league.armoury(1)["wrecks"], league.armoury(3)["wrecks"]) == (
        {"bo-1": 2, "cy-1": 1},
        ["ada-1"],
        ["cy-1"],
    )


@pytest.mark.parametrize("late", [True, False])
def test_a_first_list_given_on_a_pairing_serves_for_later_battles_too(db, late):
    league = HalfListed()
    league.clients["Cy"].post("/api/v1/forces/", {"force": warhounds("Cy")})
    cy, form = league.browser("Cy"), {"force": Force.objects.get().pk}
    if late:
        league.report("Bo", league.game, scores=[5, 0], enemies=A_WARHOUND)
        (stand_in,) = journal.season_now(Campaign.objects.get()).schedule.named(league.game).stand_in_losses
        first = Force.objects.get().document["reinforcements"][0]
        form |= {"recalled": "on", "marched": [first["id"]], f"lost:{stand_in}": first["id"]}
    page = cy.post(f"{league.page}fixtures/{league.game}/force/", form, follow=True).text
    assert "entered for later battles too" in page
    assert "Cy’s Warhound was destroyed" not in page
    assert len(league.armoury(3)["wrecks"]) == late
    assert "No list yet" not in cy.get(f"{league.page}fixtures/{league.pair()}/").text


def test_the_result_form_calls_a_side_with_no_list_by_its_player(db):
    league = HalfListed()
    assert "Tertiary objectives of Cy<" in league.browser("Bo").get(f"{league.page}fixtures/{league.game}/result/").text
