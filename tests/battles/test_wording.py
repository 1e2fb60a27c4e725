"""What the battle's pages call its rounds and units."""

import re

import pytest

from battles.entries.services import record_entries
from battles.starting.services import start_battle, start_entry
from battles.table.glance import short_names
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
    ("names", "shorts"),
    [
        (["Warhound 1", "Warhound 2", "Iron Vigil", "Lupa"], ["Warho 1", "Warho 2", "Vigil", "Lupa"]),
        (["Wrath of the Omnissiah Prime", "Wrath of the Omnissiah Secundus"], ["Prime", "Secundus"]),
        (["Stormhammer1", "Stormhammer2"], ["Storm 1", "Storm 2"]),
        (["Red Wolf", "Grey Wolf"], ["Red", "Grey"]),
        (["Wolf", "Wolf"], ["Wolf 1", "Wolf 2"]),
    ],
)
def test_the_glance_rows_call_each_unit_by_what_tells_it_apart(names, shorts):
    assert short_names(names) == shorts
