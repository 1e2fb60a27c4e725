"""What the battle's pages call its rounds and units."""

import re

import pytest

from battles.entries.services import record_entries
from battles.starting.services import start_battle, start_entry
from battles.table.tabs import tab_labels
from rules_core.registry import ruleset_named
from titanledger.demo.campaigns import sample_of


@pytest.mark.parametrize(
    ("ruleset", "word"), [("titanicus-2018", "round"), ("titan-legions", "turn"), ("titanicus-ii", "turn")]
)
def test_a_game_has_one_word_for_its_rounds(client, ada, ruleset, word):
    seats = [(None, {"ruleset": ruleset, **force}) for force in list(sample_of(ruleset).forces.values())[:2]]
    battle = start_battle(creator=ada, entry=start_entry(ruleset=ruleset_named(ruleset), seats=seats, options={}))
    record_entries(battle=battle, actor=ada, entries=[{"type": "phase", "round": 2, "phase": "movement"}], key="1")
    client.force_login(ada)

    for page in ("", "report/", "steps/?upto=2"):
        text = client.get(battle.get_absolute_url() + page).text.lower()
        assert set(re.findall(r"\b(round|turn) 2\b", text)) == {word}, page


@pytest.mark.parametrize(
    ("names", "labels"),
    [
        (("Warhound 1", "Warhound 2", "Iron Vigil"), ("Warhound 1", "Warhound 2", "Iron Vigil")),
        (("Wrath of the Omnissiah Prime", "Wrath of the Omnissiah Secundus"), ("…Prime", "…Secundus")),
        (("Stormhammer1", "Stormhammer2"), ("…mmer1", "…mmer2")),
        (("Wrath of the Omnissiah", "Wrath of the Omnissiah II"), ("Wrath of the Omnissiah", "…II")),
        (("Wrath of the Omnissiah Prime", "Wolf"), ("Wrath of the Omnissiah Prime", "Wolf")),
    ],
)
def test_the_unit_picker_shows_where_long_names_differ(names, labels):
    assert tab_labels(names) == labels
