"""The hand of stratagems on the battle page."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from battles.entries.services import record_entries
from battles.starting.services import start_battle
from tests.battles.conftest import POST
from tests.battles.support import PACK, REAVER, WARDENS, force, start, titan

STRATEGY = {"type": "phase", "round": 1, "phase": "strategy"}
HAND = ["Blind Barrage", "Artillery Bombardment", "Even in Death", "Thermal Mines", "Iron Resolve", "A Quick Kill"]
WARLORD = {
    "left": "Belicosa Volcano Cannon",
    "right": "Sunfury Plasma Annihilator",
    "carapace": "Apocalypse Missile Launchers",
}
GUARD = force("Gate Wardens", "loyalist", titan("Iron Crown", "Warlord", WARLORD), titan("Anvil", "Reaver", REAVER))


def with_a_hand(opponent, hand=HAND, red=GUARD):
    entry = start(opponent) | {"rules": "advanced", "stratagems": "automatic"}
    entry["sides"][0]["force"] = red | {"stratagems": hand}
    entry["sides"][1]["force"] = PACK
    return entry


def play(name, *targets, side="red"):
    return {"type": "stratagem", "side": side, "name": name, "targets": list(targets)}


def pile(table, name):
    return table.page.get_by_role("list", name=name).locator("summary > b")


def test_cards_are_played_from_the_hand_in_their_moment_and_a_warlord_still_fits(seated):
    in_play = [play(name, "crown") for name in ("Ablative Armour", "Auspex Bafflers", "Enhanced Coolant")]
    red, blue = seated(STRATEGY, *in_play, {"type": "first-player", "side": "red"}, battle=with_a_hand)
    expect(red.control("Cards")).to_have_text(re.compile(r"Cards 2.*Artillery Bombardment", re.S))
    red.shows("Iron Crown")
    assert red.overflowing() == []

    red.press("Cards")
    expect(pile(red, "Your hand: play now")).to_have_text(["Artillery Bombardment", "Blind Barrage"])
    red.press("Play Blind Barrage")
    expect(red.screen).to_be_visible()
    red.glance("Jackal").tap()
    expect(red.screen).to_contain_text("Blind Barrage on Jackal")
    red.press("Play it")
    blue.press("Cards")
    expect(blue.page.get_by_role("list", name="in play")).to_contain_text("On Jackal. Until the end of round 1.")

    red.pick("Iron Crown")
    red.more("Roll Catastrophic Damage", "Nobody", "Play Even in Death")
    expect(red.page.get_by_role("group", name="Your reactions")).to_have_count(0)
    expect(red.screen).to_contain_text("Meltdown")
    assert not any(name in blue.page.content() for name in ("Artillery", "Thermal", "Iron Resolve"))


def test_a_reaction_is_one_tap_in_its_holders_dock_and_the_rows_of_units_answer_a_question(seated):
    red, blue = seated(STRATEGY, battle=with_a_hand)
    expect(red.page.get_by_role("group", name="First Player")).to_contain_text(re.compile(r"Player \w+ \(Night Pack\)"))
    red.press("Gate Wardens")
    red.press("Cards", "Play Artillery Bombardment")
    expect(red.screen).to_contain_text("Who does it touch?")
    red.glance("Jackal").tap()
    expect(red.screen.get_by_role("checkbox", name="Jackal")).to_be_checked()
    red.glance("Jackal").tap()
    expect(red.screen.get_by_role("checkbox", name="Jackal")).not_to_be_checked()
    red.press("Enter")
    expect(red.page.locator("#dock")).to_be_visible()

    failed = {"type": "order", "unit": "crown", "order": "first-fire", "answers": {"command": [1]}}
    red.page.evaluate(POST, [f"/api/v1{urlsplit(red.page.url).path}entries/", failed])
    expect(red.page.locator("#dock").get_by_role("button", name="Play Iron Resolve")).to_be_visible()
    expect(blue.page.locator("#dock")).to_contain_text("fails")
    assert "Iron Resolve" not in blue.page.content()
    red.press("Play Iron Resolve")
    expect(blue.page.locator("#dock")).to_contain_text("Iron Resolve")


@pytest.mark.parametrize("entry", [STRATEGY, {"type": "catastrophe", "unit": "anvil", "interactive": "brief"}])
def test_the_other_phone_is_sent_the_same_whatever_the_hand_holds(ada, bo, client, entry):
    def sent_to(reader, hand):
        battle = start_battle(creator=ada, entry=with_a_hand("Bo", hand, WARDENS))
        record_entries(battle=battle, actor=ada, entries=[entry], key="one")
        client.force_login(reader)
        reply = client.get(battle.get_absolute_url() + "?show=hand", headers={"X-Regions": ""}).json()
        drawn = {name: region["html"].replace(str(battle.pk), "") for name, region in reply["regions"].items()}
        return drawn | {"log": "", "news": reply["news"], "hash": reply["regions"]["hand"]["hash"]}

    legal = ["Even in Death"]
    assert sent_to(bo, legal) == sent_to(bo, [])
    assert "Even in Death" in sent_to(ada, legal)["hand"]


def test_a_card_can_be_played_out_of_its_phase_when_the_log_lags(ada, bo, client):
    battle = start_battle(creator=ada, entry=with_a_hand("Bo", ["The Miracle of Mars"]))
    record_entries(battle=battle, actor=ada, entries=[STRATEGY], key="one")
    client.force_login(ada)
    sheet = client.get(battle.get_absolute_url(), headers={"X-Regions": ""}).json()["regions"]["hand"]["html"]
    (ref,) = re.findall(r'data-opens="(\w+)">\s*Play anyway', sheet)

    client.post(battle.get_absolute_url(), {"offer": ref, "targets": "anvil", "key": "two"})

    assert b"enacts The Miracle of Mars on Anvil" in client.get(battle.get_absolute_url()).content
