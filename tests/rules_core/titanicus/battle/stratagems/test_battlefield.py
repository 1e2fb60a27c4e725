"""The cards that change the table itself: its dice, its light, its ground and its objectives."""

from random import Random

import pytest

from rules_core.battle.measures import secrets_taken
from rules_core.battle_files.files import read_battle, write_battle
from rules_core.odds.exact import odds_of
from rules_core.titanicus.catalogue.loader import shipped_catalogue
from rules_core.titanicus.missions import TABLE_WIDE
from tests.rules_core.odds.simulation import disagreements, simulate
from tests.rules_core.titanicus.battle.stratagems.support import Table
from tests.rules_core.titanicus.battle.stratagems.test_playing import held, started
from tests.rules_core.titanicus.battle.support import RULES, refused

SHOT = {"unit": "a", "target": "b", "weapon": "left", "range": "long"}
ODD, EVEN = [3], [8]


def fated(roll):
    return Table().at(1, "strategy").play("War of Fates").at(1, "combat", roll=roll)


def under(stratagem):
    table = Table()
    table.do("set-mission", mission={"name": "Ours", "effects": [{"name": "Weather", "stratagem": stratagem}]})
    return table


@pytest.mark.parametrize(("roll", "hits", "faces"), [(ODD, 1, (3, 4, 5)), (EVEN, 5, (1, 3, 4, 5, 6))])
def test_a_war_of_fates_changes_what_each_face_counts_as_for_its_phase(roll, hits, faces):
    table = fated(roll)
    assert table.asks("attack", {"hit": [1, 1, 2, 3, 6, 6]}, **SHOT).count == hits
    asked = table.asks("attack", interactive="brief", **SHOT)
    assert (asked.rows[0].faces, asked.hints[0][:12]) == (faces, "War of Fates")
    assert table.asks("attack", {"hit": {"hit": 4, "miss": 2}}, interactive="brief", **SHOT).count == 4
    assert table.at(1, "end").asks("attack", {"hit": [1, 1, 2, 3, 6, 6]}, **SHOT).count == 3


@pytest.mark.parametrize("roll", [ODD, EVEN])
def test_the_odds_under_a_war_of_fates_agree_with_rolling(roll):
    attack, random = {"type": "attack", **SHOT, "unit": "c", "weapon": "right"}, Random(1)
    plain, log = odds_of(Table().set("b", shields=0).log, attack), fated(roll).set("b", shields=0).log
    exact = odds_of(log, attack)
    assert (exact.mean_damage > plain.mean_damage) == (roll == EVEN)
    assert list(disagreements(exact, simulate(log, attack, lambda n: random.randint(1, n), 300), 300)) == []


def test_at_dawn_each_titan_rolls_its_sight_in_both_rounds():
    table = Table().at(1, "strategy").play("Dawn Attack", **{"roll": [1], "c/roll": [2], "b/roll": [6]})
    assert ['Sees 10"' in table.chips("a"), 'Sees 35"' in table.chips("b")] == [True, True]
    assert 'Sees 20"' in table.at(2, "strategy", **{"roll": [3], "c/roll": [3], "b/roll": [3]}).chips("a")
    assert table.at(3, "strategy").chips("a") == {}


def test_scatterable_mines_ask_each_move_how_far_it_crossed_them():
    table = Table().play("Scatterable Mines")
    assert "among them" in table.asks("move", unit="b", interactive="brief").text
    assert "Strength 7" in table.asks("move", {"dangerous": 4}, unit="b").text
    assert table.asks("move", unit="b") is None


def test_an_outflanker_neither_acts_nor_is_shot_at_until_the_second_movement_phase():
    def seen(table):
        targets = table.terminal("b").switches[0].form.fields[0].options
        return "a" in RULES.lead(table.log.state).units, "a" in (option.value for option in targets)

    table = Table().play("Outflank", "a")
    assert seen(table.at(1, "movement")) == (False, False)
    assert seen(table.at(2, "movement")) == (True, True)


def test_a_profane_blessing_re_rolls_as_many_dice_as_its_player_picks():
    table, first = Table().play("Profane Blessing", "a"), {"hit": [1, 1, 2, 3, 4, 5]}
    offer = table.asks("attack", first, interactive="brief", **SHOT)
    assert (offer.count, [switch.title for switch in offer.switches]) == (3, ["Dice to re-roll"])
    assert table.asks("attack", first | {"hit-again-0": 4}, interactive="brief", **SHOT).count == 4
    assert table.asks("attack", first | {"hit-again": [6]}, **SHOT).count == 4


def test_a_vox_blackout_begins_the_movement_phase():
    table = Table().at(1, "strategy").play("Vox Blackout")
    assert (table.log.state.phase, table.in_play) == ("movement", [])


def test_a_vengeful_knight_yields_half_its_scale():
    table = Table().set("k", knights=1).at(1, "strategy").play("Vengeful", "k", side="blue")
    state = table.log.state
    assert RULES.measures.scale(state, state.units["k"]) == state.units["k"].figures.scale // 2


def test_a_tactical_assessment_swaps_a_secret_objective():
    objectives = [{"name": name, "points": 1, "secret": True} for name in ("Hold", "Hunt")]
    table = Table()
    table.do("set-mission", mission={"name": "Ours", "objectives": objectives, "secrets_each": 1})
    table.do("secret", side="red", name="Hold")
    form = held(table.play("Tactical Assessment").log)["Tactical Assessment"].form
    log = table.log.play(form.entry | {"name": "Hunt"})
    assert [each.name for each in secrets_taken(log.state, "red", hidden_too=True)] == ["Hunt"]
    assert held(log)["Tactical Assessment"].form is None


def test_a_tactical_assessment_lets_a_mission_with_no_secrets_be_rolled_again():
    table, among = Table(), ["open", "titanic-clash"]
    table.do("set-mission", {"mission": [1]}, among=among)
    table.play("Tactical Assessment").do("set-mission", {"mission": [2]}, among=among)
    assert table.log.state.mission.name == "Titanic Clash"


def test_a_missions_cursed_earth_holds_from_the_first_shot_until_the_mission_changes():
    table = under("Cursed Earth")
    assert table.asks("attack", {"hit": [6, 6, 1, 1, 1, 1]}, **SHOT).count == 3
    assert table.set("a", reactor=2).in_play == ["Cursed Earth"]
    table.do("set-mission", mission="open")
    assert table.at(1, "strategy").in_play == []


def test_a_missions_war_of_fates_comes_back_each_round_and_its_dawn_does_not():
    table = under("War of Fates").at(1, "strategy").at(2, "strategy")
    assert "1s are 6s" in table.at(2, "combat", roll=EVEN).chips("b")
    sights = {"roll": [3], "c/roll": [3], "b/roll": [3]}
    table = under("Dawn Attack").at(1, "strategy", **sights).at(2, "strategy", **sights)
    assert (table.in_play, table.at(3, "strategy").in_play) == (["Dawn Attack"], [])


def test_a_battle_file_keeps_a_missions_stratagem():
    log = started(mission={"name": "Ours", "effects": [{"name": "Ash", "stratagem": "unhallowed ground"}]})
    state = read_battle(write_battle(log.play({"type": "phase", "round": 1, "phase": "strategy"}))).state
    assert [(card.name, card.side) for card in state.in_play()] == [("Unhallowed Ground", "")]


def test_a_mission_may_name_only_a_stratagem_that_needs_no_side():
    for play in (shipped_catalogue().stratagems.named(name).play for name in TABLE_WIDE):
        assert play.target is None
        assert {part.who for part in play.parts} <= {"all", "table"}
    with refused("is no table-wide stratagem. Use Cursed Earth"):
        under("Blind Barrage")
