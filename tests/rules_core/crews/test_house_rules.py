"""A club's rules for how deadly a loss is, and for experience beyond kills."""

import json

import pytest

from rules_core.battle_files.files import read_battle
from rules_core.crews.rules import BY_THE_BOOK, KINDER
from rules_core.engine.result import result_of
from rules_core.engine.summary import summarise
from rules_core.registry import ruleset_named
from tests.battles.support import END, start
from tests.rules_core.titanicus.battle.scoring.test_objectives import RELAY, battle

BONUSES = {"for_marching": 1, "for_surviving": 2, "for_objectives": 4}
FORCES = {
    "titanicus-2018": lambda side: {
        "reinforcements": [start()["sides"][0]["force"]["reinforcements"][0] | {"id": side}]
    },
    "titanicus-ii": lambda side: {"cards": [{"id": side, "card": "Reaver"}]},
    "titan-legions": lambda side: {"cards": [{"id": side, "card": "Imperator"}]},
}


def duel(ruleset, **options):
    sides = [{"id": side, "force": FORCES[ruleset](side)} for side in ("red", "blue")]
    return read_battle(json.dumps({"type": "start", "ruleset": ruleset, "sides": sides, **options}))


def earnings(log, unit):
    (found,) = (each for each in result_of(log.ruleset.battles, log.state).units if each.id == unit)
    return {earning.why: earning.experience for earning in found.earnings}


@pytest.mark.parametrize("ruleset", FORCES)
@pytest.mark.parametrize(
    ("crews", "outlived"),
    [
        ({}, []),
        ({"deadliness": "explosions"}, ["fell"]),
        ({"deadliness": "meltdowns"}, ["fell", "blown-up"]),
        ({"deadliness": "none"}, ["fell", "blown-up", "meltdown"]),
    ],
)
def test_deadliness_says_which_fates_a_crew_outlives(ruleset, crews, outlived):
    def lives(fate):
        log = duel(ruleset, crews=crews).play({"type": "destroyed", "unit": "red", "fate": fate}, END)
        return summarise(log).units["red"]["crew"]["alive"]

    assert list(filter(lives, ("fell", "blown-up", "meltdown", "crew-killed"))) == outlived


@pytest.mark.parametrize("ruleset", FORCES)
def test_marching_surviving_and_objectives_earn_experience_at_the_end(ruleset):
    claim = {"type": "objective", "side": "red", "name": RELAY["name"]}
    entries = (claim, claim, {"type": "destroyed", "unit": "blue"})
    log = duel(ruleset, crews=BONUSES, objectives=[RELAY]).play(*entries)
    assert earnings(log, "red") == {}
    assert earnings(log.play(END), "blue") == {"Marched (house rule)": 1}
    assert earnings(log.play(END), "red") == {
        "Marched (house rule)": 1,
        "Survived (house rule)": 2,
        "Its side scored: Seize the Relay (house rule)": 4,
    }
    assert earnings(duel(ruleset, objectives=[RELAY]).play(*entries, END), "red") == {}


def test_a_games_own_objectives_earn_experience_only_if_they_scored():
    rules = {"for_objectives": 3}
    tertiary = battle(END, red=["Justice for the Fallen", "No Prisoners"], crews=rules)
    assert earnings(tertiary, "anvil") == {"Its side scored: Justice for the Fallen (house rule)": 3}
    captured = duel("titan-legions", crews=rules).play({"type": "capture", "name": "1", "side": "red"}, END)
    assert earnings(captured, "red") == {"Its side scored: Objective 1 (house rule)": 3}


def test_the_2018_game_offers_its_own_books_results_with_what_each_costs():
    rules = ruleset_named("titanicus-2018").battles
    assert {option.label: option.detail for option in rules.fate_options(KINDER)} == {
        "Silenced": "Crew live, machine survives",
        "Laid Low or Wild Fire": "Crew live, machine lost",
        "Magazine Detonation": "Crew die, machine lost",
        "Catastrophic Meltdown": "Crew die, machine lost",
    }
    assert rules.fate_options(BY_THE_BOOK)[1].detail == "Crew die, machine lost"
