"""A special rule that could not work is refused on saving. One from a file or a release is shown as not applied."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from catalogues import services
from rules_core.engine.log import Log
from rules_core.refusal import Refusal
from tests.catalogues.support import card, save
from tests.rules_core.titanicus.battle.special_rules.test_special_rules import ARMS, attack, side
from tests.support.api import api_client_for

SLAYER = {"on": "armour", "amount": 2}
MISSPELT = SLAYER | {"when": ["not target smaler"]}
CARDS = {"cards": {"wargear": [{"name": "Slayer", "points": 5, "boons": [SLAYER, MISSPELT]}]}}
CURE = "Did you mean “target smaller”?"


@pytest.fixture
def stored(catalogue):
    """A catalogue as an earlier release saved it, with no check."""
    slayer = {"name": "Slayer", "points": 5, "boons": [MISSPELT | {"on": "hit"}, {"on": "speed", "amount": 1}]}
    services.load_cards(catalogue=catalogue, actor=catalogue.owner, cards={"wargear": [slayer]})
    return catalogue


def battle(catalogue, **own):
    sides = [side("red", "a", **own), side("blue", "b")]
    return Log.start(catalogue.game, {"type": "start", "ruleset": catalogue.ruleset, "sides": sides})


def hit_roll(log, **shot):
    return log.play(attack(**shot)).state.pending.question.text


@pytest.mark.parametrize(
    ("boon", "words"),
    [
        ({"when": ["target titans"]}, "when`: “target titans” is not a fact. Did you mean “target titan”?"),
        ({"when": ["Target Titan"]}, "Did you mean “target titan”?"),
        ({"when": ["not target smaler"]}, CURE),
        ({"when": ["close or shrot"]}, "Did you mean “short”?"),
        ({"when": ["legio audaz"]}, "Did you mean “legio audax”?"),
        ({"when": ["kills 4"]}, "is not a fact"),
        ({"when": [""]}, "is not a fact"),
        ({"on": "armor"}, "on`: “armor” is not a roll, figure or moment. Did you mean “armour”?"),
        ({"on": "to hit"}, "Did you mean “hit”?"),
        ({"on": ""}, "does not say what it bears on"),
        ({"on": "dice", "reroll": "all"}, "“dice” takes no “reroll”"),
        ({"on": "command", "when": ["not target titan"]}, "“command” cannot depend on"),
        ({"on": "speed", "reach": "enemies"}, "bears on its holder alone"),
    ],
)
def test_a_rule_that_could_not_work_is_refused_with_its_cure(catalogue, boon, words):
    with pytest.raises(Refusal) as refused:
        save(catalogue, "wargear", "Slayer", points=5, boons=[SLAYER | boon])

    assert words in refused.value.message
    assert catalogue.version == 1


def test_a_rule_may_name_a_class_that_comes_with_it_or_a_players_own_legio(catalogue):
    lurcher = card(catalogue, "chassis", "Warhound") | {"name": "Lurcher", "aliases": [], "roster_ids": []}
    slayer = {"name": "Slayer", "points": 5, "boons": [SLAYER | {"when": ["target lurcher", "legio ash walkers"]}]}

    services.save_cards(catalogue=catalogue, actor=catalogue.owner, cards={"wargear": [slayer], "chassis": [lurcher]})

    assert card(catalogue, "wargear", "Slayer")["boons"] == slayer["boons"]


def test_the_api_refuses_and_names_the_card_and_the_field(catalogue, ada):
    reply = api_client_for(ada).post(f"/api/v1/catalogues/{catalogue.pk}/cards/", CARDS, format="json")

    assert reply.status_code == 400
    assert f"“Slayer”, at `boons[1].when`: “target smaler” is not a fact. {CURE}" in reply.json()["message"]


def test_a_file_opens_whole_and_says_which_rule_is_not_applied(client, catalogue, ada):
    client.force_login(ada)
    file = SimpleUploadedFile("cards.json", json.dumps(CARDS).encode())

    page = client.post(reverse("catalogues:upload", args=[catalogue.pk]), {"file": file}, follow=True)

    assert card(catalogue, "wargear", "Slayer")["boons"] == [SLAYER, MISSPELT]
    assert f"“Slayer”, at `boons[1].when`: “target smaler” is not a fact. {CURE}" in page.text
    assert "Rule not applied" in page.text


@pytest.mark.parametrize(
    ("address", "rows", "rule"),
    [
        ("wargear/bastionshielding", {"card.boons": "7"}, "card.boons.7"),
        ("legios/gryphonicus", {"card.abilities.0.boons": "7"}, "card.abilities.0.boons.7"),
        ("households/questorisimperialis", {"card.ability.boons": "7"}, "card.ability.boons.7"),
    ],
)
def test_the_editor_refuses_beside_the_field_and_keeps_what_was_typed(client, catalogue, ada, address, rows, rule):
    client.force_login(ada)
    typed = rows | {f"{rule}.on": "armour", f"{rule}.amount": "2", f"{rule}.when": "not target smaler"}

    page = client.post(f"{catalogue.get_absolute_url()}cards/{address}/", typed)

    assert page.status_code == 400
    assert f'id="{rule}.when-error">“target smaler” is not a fact. {CURE}' in page.text
    assert ">not target smaler</textarea>" in page.text


def test_the_editor_refuses_a_stratagems_step_beside_its_field_and_saves_it_once_mended(client, catalogue, ada):
    client.force_login(ada)
    address, amount = (
        f"{catalogue.get_absolute_url()}cards/stratagems/thermalmines/",
        "card.play.0.parts.0.steps.0.amount",
    )

    page = client.post(address, {amount: "D7"})

    assert page.status_code == 400
    assert f'id="{amount}-error">Give a number, or D3, D6 or D10 dice' in page.text
    assert 'value="D7"' in page.text
    assert client.post(address, {amount: "D6"}).status_code == 302
    catalogue.refresh_from_db()
    assert [each["play"]["parts"][0]["steps"][0]["amount"] for each in battle(catalogue).state.setup.cards] == ["D6"]


def test_the_editor_changes_the_figures_of_an_asset(client, catalogue, ada):
    client.force_login(ada)
    address, gun = f"{catalogue.get_absolute_url()}cards/stratagems/macrocannonbattery/", "card.play.0.asset.0.weapon.0"

    assert f'id="{gun}.long-error">It must be beyond' in client.post(address, {f"{gun}.long": "6"}).text
    assert client.post(address, {f"{gun}.dice": "3"}).status_code == 302
    catalogue.refresh_from_db()
    assert [each["play"]["asset"]["weapon"]["dice"] for each in battle(catalogue).state.setup.cards] == [3]


def test_a_stored_rule_that_could_not_work_is_not_applied_and_the_rest_of_its_card_is(stored):
    plain, armed = battle(stored), battle(stored, wargear=["Slayer"])
    unit = armed.state.units["a"]

    assert hit_roll(armed) == hit_roll(plain)
    assert unit.figures.speed[0] == plain.state.units["a"].figures.speed[0] + 1
    assert any(
        "Not applied: “target smaler”" in line for line in armed.ruleset.battles.terminal(armed.state, unit).in_force
    )


def test_a_stored_rule_is_marked_and_does_not_stop_its_card_from_being_changed(client, stored, ada):
    client.force_login(ada)
    address = f"{stored.get_absolute_url()}cards/wargear/slayer/"

    assert client.post(address, {"card.points": "10"}).status_code == 302
    assert "Rule not applied" in client.get(stored.get_absolute_url()).text
    assert f"Not applied</span> “target smaler” is not a fact. {CURE}" in client.get(address).text


def test_not_its_weapon_means_every_other_weapon(catalogue):
    boon = {"on": "hit", "amount": 1, "when": ["not its weapon"]}
    save(catalogue, "wargear", "Sight", points=5, upgrades={}, boons=[boon])
    log = battle(catalogue, upgrades={"left": ["Sight"]})

    assert ["Sight" in hit_roll(log, weapon=mount) for mount in ARMS] == [False, True, True]
