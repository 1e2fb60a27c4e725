"""One-off battles and the careers of the Titans in them."""

import pytest

from tests.campaign.club import END, kill
from tests.careers.players import WORTH, Player, ok


def test_a_battle_that_counts_shows_in_the_legion_the_builder_the_next_battle_and_on_paper(ada, bo):
    ada.one_off(bo, kill(bo.first, ada.first, fate="fell"))

    titan = ada.titan()
    assert titan["crew"] == {}
    assert [titan["career"][figure] for figure in ("experience", "battles", "kills", "alive")] == [WORTH, 1, 1, True]
    (sortie,) = titan["career"]["chapters"][0]["sorties"]
    assert (sortie["opponent"], sortie["victims"]) == ("Bo", ["Bo 1"])
    assert ada.force["reinforcements"][0]["crew"] == {"experience": WORTH}
    assert ok(ada.api.get(f"/api/v1/forces/{ada.force_id}/terminals/"))["units"][0]["crew"]["experience"] == WORTH
    assert ok(ada.api.get(ada.start(bo)))["units"][ada.first]["crew"]["experience"] == WORTH


def test_a_battle_is_practice_unless_it_says_that_it_counts(ada, bo):
    battle = ada.one_off(bo, kill(bo.first, ada.first), kill(ada.second, bo.second, fate="fell"), counts=False)

    assert (ada.experience(), ada.career()["chapters"], ada.career(ada.second)["alive"]) == (0, [], True)
    page = ada.pages.get(battle.removeprefix("/api/v1")).text
    assert "leaves its career as it was" in page


def test_a_titan_fights_with_its_career_whatever_the_force_says(ada, bo):
    boasting = ada.force
    boasting["reinforcements"][0]["crew"] = {"experience": 200}
    sides = [{"id": "red", "force": boasting}, {"id": "blue", "force": bo.force, "player": "Bo"}]
    state = ok(ada.api.post("/api/v1/battles/", {"type": "start", "ruleset": "titanicus-2018", "sides": sides}))
    assert state["units"][ada.first]["crew"]["experience"] == 0


def test_another_players_tag_on_ones_own_side_reaches_no_career(ada, bo):
    sides = [{"id": "red", "force": ada.force}, {"id": "blue", "force": bo.force}]
    start = {"type": "start", "ruleset": "titanicus-2018", "counts": True, "sides": sides}
    battle = f"/api/v1/battles/{ok(ada.api.post('/api/v1/battles/', start))['id']}/"
    ada.log(battle, kill(bo.first, ada.first, fate="fell"), END)
    assert (bo.career()["alive"], bo.career()["chapters"]) == (True, [])


def test_an_opponents_word_moves_a_career_only_once_its_owner_agrees(ada, bo):
    battle = ada.one_off(bo, kill(bo.first, ada.first, fate="fell"))
    assert (bo.career()["alive"], bo.career()["battles"]) == (True, 0)
    assert "Agree the result" in bo.pages.get(battle.removeprefix("/api/v1")).text

    assert bo.api.post(battle + "agreement/", {"upto": 2}).json()["code"] == "result_changed"
    ok(bo.api.post(battle + "agreement/", {"upto": 3}))
    assert (bo.career()["alive"], bo.career()["battles"]) == (False, 1)


def test_the_list_of_battles_marks_a_result_for_the_player_who_has_yet_to_agree_it(ada, bo):
    def marked():
        return [player.pages.get("/battles/").text.count("Yours to agree") for player in (ada, bo)]

    ada.one_off(bo, kill(bo.first, ada.first), counts=False)
    battle = ada.one_off(bo, kill(bo.first, ada.first))
    assert marked() == [0, 1]
    ok(bo.api.post(battle + "agreement/", {"upto": 3}))
    assert marked() == [0, 0]
    bo.log(battle, {"type": "correct", "entry": 2, "with": None})
    assert marked() == [1, 0]


def test_an_opponents_correction_leaves_a_career_as_its_owner_logged_it(ada, bo):
    battle = ada.one_off(bo, kill(bo.first, ada.first))
    bo.log(battle, {"type": "correct", "entry": 2, "with": kill(ada.first, bo.first, fate="fell")})
    assert (ada.experience(), ada.career()["alive"], bo.experience()) == (WORTH, True, WORTH)


def test_either_player_may_end_a_game_that_both_stand_by(ada, bo):
    battle = ada.log(ada.start(bo, counts=True), kill(bo.first, ada.first))
    bo.log(battle, END)
    assert (ada.experience(), bo.career()["battles"]) == (WORTH, 1)


def test_a_lost_titan_keeps_its_record_and_another_takes_its_place_until_it_is_spared(ada, bo):
    battle = ada.one_off(bo, kill(bo.first, ada.first), kill(ada.first, bo.second, fate="fell"))
    heir = ada.replacement()
    ok(ada.api.patch(f"/api/v1{ada.address(heir['id'])}", {"name": "Second Dawn"}))
    assert (ada.titan()["name"], ada.career()["lost"], ada.career()["kills"]) == ("Ada 1", True, 1)
    assert ada.force["reinforcements"][0]["name"] == "Second Dawn"

    ada.log(battle, {"type": "correct", "entry": 3, "with": None})
    assert (ada.experience(), ada.replacement(), ada.force["reinforcements"][0]["name"]) == (WORTH, None, "Ada 1")


def test_a_replacement_earns_for_itself(ada, bo):
    ada.one_off(bo, kill(ada.first, bo.second, fate="fell"))
    ada.one_off(bo, kill(bo.first, ada.first))
    assert (ada.career()["battles"], ada.experience(), ada.replacement()["career"]["experience"]) == (1, 0, WORTH)


@pytest.fixture
def cy(db, bo):
    """One whose first Titan has just earned an honour."""
    cy = Player("Cy", experience=9)
    cy.battle = cy.one_off(bo, kill(bo.first, cy.first))
    return cy


def test_an_honour_that_is_due_is_taken_from_the_battles_page_once(cy):
    form = f"{cy.address()}honours/"
    assert form in cy.pages.get(cy.battle.removeprefix("/api/v1")).text
    for _ in range(2):
        sent = cy.pages.post(form, {f"{cy.first}:roll1": 7, f"{cy.first}:honour1": "Legend", "key": "k"})
        assert sent.status_code == 302
    assert (cy.career()["honours"], cy.career()["rolls_owed"]) == (["Legend"], 0)
    assert cy.force["reinforcements"][0]["crew"]["honours"] == ["Legend"]


def test_an_honour_must_fit_its_roll_and_the_sites_roll_is_made_once(cy):
    honours = f"/api/v1{cy.address()}honours/"
    assert cy.api.post(honours, {"total": 9, "honour": "Legend"}).json()["code"] == "illegal_honour"
    rolls = ok(cy.api.post(honours, {}))["rolls"]
    assert len(rolls) == 1
    assert ok(cy.api.post(honours, {}))["rolls"] == rolls
    assert cy.api.post(honours, {"total": 7}).json()["code"] == "no_roll_owed"


def test_an_honour_goes_with_the_kill_that_earned_it(cy):
    ok(cy.api.post(f"/api/v1{cy.address()}honours/", {"total": 7, "honour": "Legend"}))
    cy.log(cy.battle, {"type": "correct", "entry": 2, "with": None})
    assert (cy.experience(), cy.career()["honours"]) == (9, [])


@pytest.mark.parametrize(("ruleset", "card"), [("titanicus-ii", "Reaver"), ("titan-legions", "Imperator")])
def test_the_older_games_have_careers_too(db, ruleset, card):
    cards = [{"id": f"t{number}", "name": f"Titan {number}", "card": card} for number in (1, 2)]
    ada, bo = (Player(name, {"ruleset": ruleset, "name": name, "cards": cards}) for name in ("Ada", "Bo"))
    battle = ada.one_off(bo, kill(bo.first, ada.first))
    earned = ok(ada.api.get(battle))["units"][ada.first]["crew"]["earned"]
    assert ada.experience() == earned > 0
