"""A loss that is told after its Titan has fought again: the old Titan is dead, and its replacement did the rest."""

from tests.campaign.club import kill
from tests.careers.players import WORTH, Campaign, Player, ok


def fell_after_all(player, battle, opponent):
    """Corrects the battle's first entry after its start."""
    player.log(battle, {"type": "correct", "entry": 2, "with": kill(player.first, opponent.first, fate="fell")})


def record(career):
    return career["lost"], career["experience"], career["battles"]


def test_a_one_offs_late_fate_gives_the_later_battles_and_their_honour_to_the_replacement(db, bo):
    cy = Player("Cy", experience=3)
    battle = cy.one_off(bo, kill(cy.first, bo.first))
    cy.one_off(bo, kill(bo.first, cy.first), kill(bo.second, cy.first))
    ok(cy.api.post(f"/api/v1{cy.address()}honours/", {"total": 7, "honour": "Legend"}))
    fell_after_all(cy, battle, bo)

    heir = cy.replacement()["career"]
    assert (record(cy.career()), record(heir), heir["honours"]) == ((True, 0, 1), (False, 2 * WORTH, 1), ["Legend"])

    cy.log(battle, {"type": "correct", "entry": 2, "with": None})
    assert (record(cy.career()), cy.replacement()) == ((False, 3 + 2 * WORTH, 2), None)


def test_a_fate_given_in_last_season_puts_the_replacement_in_this_one(ada, bo):
    first = Campaign(ada, bo)
    first.fight(bo, kill(ada.first, bo.first))
    second = Campaign(ada, existing=ok(ada.api.post(first.api + "next-season/", {"name": "Second"})))
    first.say({"type": "fate-given", "member": 1, "unit": ada.first, "fate": "fell"})
    second.enter(ada)
    second.fight(bo, kill(bo.first, ada.first))

    heir = ada.replacement()["career"]
    assert (record(ada.career()), record(heir)) == ((True, 0, 1), (False, WORTH, 1))
    assert [(each["title"], each["serving"]) for each in heir["chapters"]] == [("Second", True)]


def test_a_replacement_that_inherits_a_loss_is_replaced_too(ada, bo):
    battle = ada.one_off(bo, kill(ada.first, bo.first))
    ada.one_off(bo, kill(ada.first, bo.first, fate="fell"))
    ada.one_off(bo, kill(bo.first, ada.first))
    fell_after_all(ada, battle, bo)

    second = ada.replacement()
    careers = ada.career(), second["career"], ada.replacement(second["id"])["career"]
    assert [record(career) for career in careers] == [(True, 0, 1), (True, 0, 1), (False, WORTH, 1)]


def test_a_note_follows_its_battle_to_the_replacement(ada, bo):
    battle = ada.one_off(bo, kill(ada.first, bo.first))
    later = ada.one_off(bo).split("/")[-2]
    ok(ada.api.put(f"/api/v1{ada.address()}notes/{later}/", {"note": "Held the ridge"}))
    fell_after_all(ada, battle, bo)
    assert "Held the ridge" in ada.pages.get(ada.address(ada.replacement()["id"])).text
