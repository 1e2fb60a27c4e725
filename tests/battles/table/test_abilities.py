"""A Household's ability on the battle page."""

from playwright.sync_api import expect

from tests.battles.table.test_stratagems import pile, with_a_hand
from tests.rules_core.titanicus.battle.abilities.support import knights

MOVEMENT = {"type": "phase", "round": 1, "phase": "movement"}


def a_household(opponent):
    return with_a_hand(opponent, hand=[], red={"name": "House Terryn", **knights("Master of War", house="Terryn")})


def test_an_ability_is_used_from_the_cards_and_both_phones_see_it(seated):
    red, blue = seated(MOVEMENT, battle=a_household)
    red.press("Cards")
    expect(pile(red, "Your hand: play now")).to_have_text(["Valorous Charge"])
    red.press("Play Valorous Charge")
    expect(red.screen).to_contain_text("Lance 2")
    red.press("Play it")
    blue.press("Cards")
    expect(blue.page.get_by_role("list", name="in play")).to_contain_text("On k1, k2 and k3. Until the end of round 1")
