"""A Legio's stratagem on the battle page, where it grants an attack or settles an open roll."""

from playwright.sync_api import expect

from tests.battles.table.test_stratagems import STRATEGY, with_a_hand


def test_the_page_leads_to_each_granted_shot_and_finishes_an_action_that_a_card_has_settled(seated):
    red, _ = seated(STRATEGY, battle=lambda opponent: with_a_hand(opponent, ["Opening Salvo", "Power Reserves"]))
    red.press("Cards")
    red.press("Play Opening Salvo")
    expect(red.page.get_by_text("Opening Salvo: tap a weapon.").first).to_be_visible()
    assert red.overflowing() == []
    red.press("Hold fire")
    red.shows("Anvil")

    red.more("Push the reactor")
    red.press("Play Power Reserves")
    red.press("Carry on")
    expect(red.screen).to_be_hidden()
    expect(red.page.get_by_text("Anvil pushes its reactor.").filter(visible=True).first).to_be_visible()
