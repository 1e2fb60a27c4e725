"""A battlefield asset on the battle page."""

from django.urls import reverse
from playwright.sync_api import expect

from battles.entries.services import record_entries
from battles.starting.services import start_battle
from rules_core.engine.corrections import strike_out
from tests.battles.support import WARDENS, start

BATTERY = "asset-red-macro-cannon-battery"


def with_a_battery(opponent):
    entry = start(opponent) | {"rules": "advanced", "stratagems": "automatic"}
    entry["sides"][0]["force"] = WARDENS | {"stratagems": ["Macro Cannon Battery"]}
    return entry


def test_an_asset_is_placed_fires_and_is_destroyed_on_both_phones(seated):
    tables = seated(
        {"type": "phase", "round": 1, "phase": "strategy"},
        {"type": "first-player", "side": "red"},
        battle=with_a_battery,
    )
    red, blue = (table.page for table in tables)
    assert "Macro Cannon" not in blue.content()
    tables[0].press("Cards")
    tables[0].press("Play Macro Cannon Battery")
    expect(blue.locator(".glance .asset")).to_contain_text("Battery")
    assert tables[0].overflowing() == []

    red.locator(".dock").get_by_text("Fire Macro Cannon Battery").click()
    expect(red.locator("#form")).to_contain_text("How many hit?")
    red.locator("#form").get_by_role("button", name="2", exact=True).click()
    blue.locator("#question").get_by_role("button", name="1", exact=True).click()
    expect(red.locator(".dock")).to_contain_text("shields")

    blue.locator(".glance .asset").click()
    expect(blue.locator(".stage .current")).to_contain_text("Battlefield asset")
    assert blue.evaluate("document.documentElement.scrollHeight <= innerHeight")
    blue.locator(".stage .current").get_by_role("button", name="Destroyed").click()
    expect(red.locator(".glance .asset.lost")).to_be_visible()
    assert "Who made the kill" not in red.content()


def test_a_stored_battle_opens_everywhere_before_and_after_the_card_is_struck_out(ada, bo, client):
    battle = start_battle(creator=ada, entry=with_a_battery("Bo"))
    entries = [
        {"type": "stratagem", "side": "red", "name": "Macro Cannon Battery"},
        {"type": "hits", "unit": BATTERY, "strength": 10, "answers": {"armour": [6], "destroy": [1]}},
        {"type": "destroyed", "unit": "jackal", "by": BATTERY},
        {"type": "destroyed", "unit": BATTERY},
    ]
    record_entries(battle=battle, actor=ada, entries=entries, key="one")
    client.force_login(ada)
    api, page = f"/api/v1/battles/{battle.pk}/", battle.get_absolute_url()
    corrections = [reverse("battles:correct", args=[battle.pk, number]) for number in range(2, 6)]
    addresses = (page, f"{page}?upto=3&unit={BATTERY}", f"{api}report/", *corrections)

    assert client.get(api).json()["assets"][BATTERY]["destroyed"]
    assert b"Who made the kill" not in client.get(page).content
    assert {client.get(address).status_code for address in addresses} == {200}
    record_entries(battle=battle, actor=ada, entries=[strike_out(2)], key="two")
    assert client.get(api).json()["assets"] == {}
    assert {client.get(address).status_code for address in addresses} == {200}
