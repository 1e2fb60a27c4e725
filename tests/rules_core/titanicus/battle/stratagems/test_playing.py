"""What holds for every card: the option, its time in play, the hand, the odds and a club's own cards."""

from dataclasses import replace
from random import Random

import pytest
from msgspec import structs

from rules_core.battle_files.files import read_battle, write_battle
from rules_core.catalogue.card_changes import with_changes
from rules_core.catalogue.card_rules import new_flaws
from rules_core.catalogue.cards import document_of
from rules_core.engine.log import Log
from rules_core.engine.summary import summarise
from rules_core.odds.exact import odds_of
from rules_core.titanicus.catalogue.loader import shipped_catalogue, shipped_document
from rules_core.titanicus.catalogue.play_checks import play_flaws
from rules_core.titanicus.ruleset import TITANICUS
from tests.rules_core.odds.simulation import disagreements, simulate
from tests.rules_core.titanicus.battle.random_play import PLAYABLE, a_battle, a_force, played
from tests.rules_core.titanicus.battle.stratagems.support import Table
from tests.rules_core.titanicus.battle.support import RULES, refused

BLIND = {"type": "stratagem", "side": "red", "name": "Blind Barrage", "targets": ["blue0"]}
FOG = {
    "name": "Fog Bank",
    "cost": 1,
    "play": {"lasts": "round", "parts": [{"who": "enemies", "boons": [{"on": "ballistic skill", "amount": -1}]}]},
}


def started(game=TITANICUS, hand=(), **options):
    red, blue = a_force("red", Random(1)), a_force("blue", Random(2))
    red["force"]["stratagems"] = list(hand)
    return Log.start(game, {"type": "start", "ruleset": game.id, "rules": "advanced", "sides": [red, blue], **options})


def test_a_stratagem_takes_effect_only_where_the_start_says_so():
    assert summarise(started().play(BLIND)).in_play == ()
    assert [card.name for card in summarise(started(stratagems="automatic").play(BLIND)).in_play] == ["Blind Barrage"]
    assert (
        summarise(started(stratagems="automatic").play({"type": "stratagems", "mode": "logged"}, BLIND)).in_play == ()
    )
    with refused("automatic or logged"):
        started(stratagems="sometimes")


@pytest.mark.parametrize(
    ("entry", "speed"),
    [
        ({"type": "phase", "round": 1, "phase": "end"}, '6"/11"'),
        ({"type": "phase", "round": 2, "phase": "strategy"}, '6"/9"'),
        ({"type": "phase", "round": 3, "phase": "combat"}, '6"/9"'),
        ({"type": "round", "round": 2}, '6"/9"'),
        ({"type": "correct", "entry": 3, "with": None}, '6"/9"'),
    ],
)
def test_a_figure_changes_back_when_its_round_is_over_or_its_card_is_undone(entry, speed):
    table = Table().play("War Lust")
    table.log = table.log.play(entry)
    assert dict(table.terminal("a").facts)["Speed"] == speed


def test_with_no_phases_logged_a_later_phases_entry_ends_a_card():
    table = Table().play("Martian Servitor Clades")
    table.do("round", round=2)
    assert table.asks("order", {"command": [9]}, unit="a", order="emergency-repairs").count == 5
    assert table.asks("repair", unit="a").count == 3


def test_correcting_the_target_decides_a_later_attack_again():
    table = Table().play("Blind Barrage", "a")
    table.fire("left", {"hit": [1, 1, 1, 1, 5, 6], "save": [1, 1]})
    assert "5+" in table.log.outcome(4).lines[0]
    log = table.log.play({"type": "correct", "entry": 3, "with": BLIND | {"targets": ["c"]}})
    assert "3+" in log.outcome(4).lines[0]


def test_a_chip_is_on_the_units_touched_and_says_when_it_ends():
    table = Table().at(2, "strategy").play("Blind Barrage", "b").at(2, "end")
    assert table.chips("b")["Blind Barrage"].endswith("Until the end of round 2.")
    assert (table.chips("a"), RULES.lead(table.log.state).ending) == ({}, ("Blind Barrage",))


def test_the_wrong_time_and_a_second_use_warn_but_take_effect():
    table = Table().at(1, "combat").play("Blind Barrage", "c").play("Blind Barrage", "a")
    warnings = ("Blind Barrage is played in any Strategy phase.", "Red has already played Blind Barrage.")
    assert (table.log.outcomes[-1].warnings, table.shot().needs) == (warnings, "5+")


def test_a_wrong_target_is_refused_unless_overridden_and_a_missing_one_is_asked():
    with refused("cannot be played on B: it is for a unit of its own side") as refusal:
        Table().play("Ablative Armour", "b")
    assert refusal.value.overridable
    assert [option.value for option in Table().asks("stratagem", side="red", name="Ablative Armour").options] == [*"ac"]


def held(log):
    return {card.name: card for card in RULES.lead(log.state).hand}


def test_a_card_is_offered_in_its_phase_and_only_to_a_reader_who_knows_it():
    log = started(hand=["Blind Barrage", "Thermal Mines"], stratagems="automatic")
    log = log.play({"type": "phase", "round": 1, "phase": "strategy"})
    assert {name: bool(card.form) for name, card in held(log).items()} == {
        "Blind Barrage": True,
        "Thermal Mines": False,
    }
    assert held(log)["Blind Barrage"].form.label in [form.label for form in RULES.forms(log.state)]
    public = Log.replay(TITANICUS, log.state.setup, [structs.replace(each, secrets=()) for each in log.records])
    assert "Barrage" not in repr((RULES.lead(public.state), RULES.forms(public.state), public.outcomes))
    assert held(log.play(BLIND))["Blind Barrage"].form is None


def test_a_bombardment_is_due_in_each_strategy_phase_and_a_dud_mine_comes_back_next_round():
    table = Table().at(1, "strategy").play("Artillery Bombardment")
    assert not held(table.log)["Artillery Bombardment"].due
    assert held(table.at(1, "movement").play("Thermal Mines", "b", roll=[1]).log)["Thermal Mines"].form is None
    assert held(table.at(2, "strategy").log)["Artillery Bombardment"].due
    assert held(table.at(2, "movement").log)["Thermal Mines"].form


@pytest.mark.parametrize(
    ("card", "side"), [("Ablative Armour", "blue"), ("Blind Barrage", "red"), ("Endurance of Terra", "blue")]
)
def test_the_odds_count_what_is_in_play_and_agree_with_rolling(card, side):
    attack, random = {"type": "attack", "unit": "c", "weapon": "right", "target": "b", "range": "long"}, Random(1)
    table = Table().set("b", shields=0, body={"damage": 5}, legs={"damage": 5})
    plain, exact = odds_of(table.log, attack), odds_of(table.play(card, "b", side=side).log, attack)
    assert exact.critical < plain.critical
    assert list(disagreements(exact, simulate(table.log, attack, lambda n: random.randint(1, n), 300), 300)) == []


def with_club_cards(*cards):
    shipped = TITANICUS.forces.cards()
    kinds = with_changes(shipped, {"stratagems": cards}, shipped=shipped)
    return replace(TITANICUS, forces=TITANICUS.forces.with_cards(document_of(kinds, "club")))


def test_a_battle_keeps_a_clubs_cards_whoever_holds_them():
    game = with_club_cards(FOG)
    log = started(game, stratagems="automatic")
    assert log.state.setup == started(game, hand=["Fog Bank"], stratagems="automatic").state.setup
    elsewhere = read_battle(write_battle(log)).play({"type": "stratagem", "side": "red", "name": "fog bank"})
    assert read_battle(write_battle(elsewhere)).state.units["blue0"].figures.ballistic_skill == 4


def test_a_card_from_an_edition_with_no_parts_acts_as_shipped_unless_the_club_rewrote_it():
    document = shipped_document()
    for card in document["stratagems"]:
        card.pop("play", None)
        if card["name"] == "War Lust":
            card |= {"summary": "Ours.", "sources": {"summary": "house"}}
    log = started(replace(TITANICUS, forces=TITANICUS.forces.with_cards(document)), stratagems="automatic")
    log = log.play(BLIND, {"type": "stratagem", "side": "red", "name": "War Lust"})
    assert [card.name for card in log.state.in_play()] == ["Blind Barrage"]
    assert log.outcomes[-1].warnings == ("The site has no effect for War Lust, so apply it yourselves.",)


@pytest.mark.parametrize(
    ("play", "field"),
    [
        ({"parts": [{"who": "own", "boons": [{"on": "hit", "amount": 1}]}]}, "lasts"),
        ({"first_round": 3, "last_round": 2}, "last_round"),
        ({"parts": [{}]}, "parts[0].who"),
        ({"target": {"when": ["tiatn"]}}, "target.when"),
        ({"parts": [{"who": "all", "roll": "D7"}]}, "parts[0].roll"),
        ({"parts": [{"who": "all", "steps": [{"do": "hits"}]}]}, "parts[0].steps[0].strength"),
        ({"parts": [{"who": "all", "steps": [{"do": "heat", "amount": "lots"}]}]}, "parts[0].steps[0].amount"),
        ({"parts": [{"who": "all", "steps": [{"do": "heat", "score": "3+"}]}]}, "parts[0].steps[0].score"),
        ({"parts": [{"who": "table", "steps": [{"do": "heat"}]}]}, "parts[0].steps[0].do"),
        ({"lasts": "round", "parts": [{"who": "all", "boons": [{"on": "hti", "amount": 1}]}]}, "parts[0].boons[0].on"),
    ],
)
def test_a_card_that_makes_no_sense_is_refused_at_its_field(play, field):
    (flaw,) = new_flaws(TITANICUS.forces.cards(), with_club_cards(FOG | {"play": play}).forces.cards())
    assert f"`play.{field}`" in flaw.message


def test_every_shipped_card_makes_sense():
    vocabulary = shipped_catalogue().vocabulary
    assert [flaw for card in shipped_document()["stratagems"] for flaw in play_flaws(card, vocabulary)] == []


def test_any_card_can_be_forced_on_any_unit_in_a_battle_under_way():
    random = Random(3)
    log = a_battle(random, rounds=1)
    for name in PLAYABLE:
        entry = {"type": "stratagem", "side": "red", "name": name, "interactive": "brief", "override": "Agreed"}
        after = played(log, entry | {"targets": random.sample(list(log.state.units), 2)}, random)
        assert after.state.played[-1].name == name
