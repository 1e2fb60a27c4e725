"""The stratagems that cause hits, or force shield saves."""

import pytest
from msgspec.structs import replace

from rules_core.engine.log import Log
from tests.rules_core.titanicus.battle.stratagems.support import Table
from tests.rules_core.titanicus.battle.support import hurt, warhound


def next_roll(table, card, targets, **answers):
    return table.asks("stratagem", answers, side="red", name=card, targets=list(targets))


@pytest.mark.parametrize(
    ("card", "answers", "count", "strength"),
    [
        ("Artillery Bombardment", {}, 1, 8),
        ("Artillery Bombardment", {"hole": "b"}, 2, 8),
        ("Fire Support Bombardment", {"hole": "b"}, 2, 8),
        ("Orbital Lance Strike", {"hits": [3]}, 3, 10),
        ("Orbital Lance Strike", {"hole": "b", "hits": [3, 2]}, 5, 10),
        ("Sacrificial Lock-on", {"hole": "b", "hits": [1, 1]}, 2, 10),
        ("Quake Shells", {"hole": "b", "hits": [6]}, 6, 6),
        ("Strafing Run", {"hits": [2]}, 2, 6),
    ],
)
def test_hits_meet_the_shields_or_else_the_armour(card, answers, count, strength):
    saves = next_roll(Table(), card, "b", **answers)
    armour = next_roll(Table().set("b", shields=0), card, "b", location="head", **answers)
    assert (saves.name, saves.count, armour.name, armour.count) == ("save", count, "armour", count)
    assert f"Strength {strength}" in armour.text


@pytest.mark.parametrize(
    ("card", "gate", "strength"),
    [
        ("Thermal Mines", {"roll": [2]}, 8),
        ("Earthshaker Mines", {"roll": [2]}, 6),
        ("Shock Mines", {}, 5),
        ("Plasma Mines", {}, 10),
    ],
)
def test_mines_strike_the_legs_past_the_void_shields(card, gate, strength):
    question = next_roll(Table(), card, "b", hits=[2], **gate)
    assert (question.count, question.text) == (2, f"{card} on B, legs: armour roll (Strength {strength})")
    assert next_roll(Table(), card, "k", hits=[2], **gate).name == "armour"


def test_ion_shields_work_against_plasma_mines():
    lines = Table().play("Plasma Mines", "k", hits=[1], armour=[1]).log.outcomes[-1].lines
    assert "K has no ion save against Strength 10." in lines


@pytest.mark.parametrize(("face", "order"), [(6, "shutdown"), (5, None)])
def test_shock_mines_shut_down_what_they_damage_until_the_end_phase(face, order):
    table = Table().at(1, "movement").play("Shock Mines", "b", hits=[1], armour=[face])
    assert table["b"]["order"] == order
    assert table.at(1, "end")["b"]["order"] is None


def test_each_unit_under_a_blast_rolls_under_its_own_name():
    answers = {"save": [1], "k/knights": "2", "k/save": [1, 6], "k/armour": [2]}
    table = Table().play("Artillery Bombardment", "b", "k", **answers)
    assert (table["b"]["shields"], table["k"]["damage"]) == (3, 1)


def test_a_warp_storm_passes_the_shields():
    table = Table().play("Localised Warp Storm", "b", hits=[1], location="legs", warp=[4])
    assert (table["b"]["legs"], table["b"]["shields"]) == (hurt(0, 1), 4)


def test_haywire_needs_the_scale_on_2d6_and_never_destroys():
    def haywire(table, dice, **answers):
        return table.play("Haywire Barrage", "b", roll=dice, **answers)["b"]

    assert haywire(Table(), [4, 3])["legs"] == hurt(0)
    assert haywire(Table(), [4, 4], location="legs")["legs"] == hurt(0, 1)
    assert haywire(Table(), [4, 4], location="weapon", weapon=[1])["weapons"]["left"] == "disabled"
    assert not haywire(Table().set("b", legs=hurt(0, 3)), [6, 6], location="legs")["destroyed"]
    assert "armour roll (Strength 7)" in next_roll(Table(), "Haywire Barrage", "k", hits=[2]).text


def test_unhallowed_ground_strikes_those_that_did_not_move():
    table = Table().at(1, "strategy").play("Unhallowed Ground").at(1, "movement")
    for unit in "ack":
        table.do("move", unit=unit)
    table.at(1, "damage-control", hits=[1], armour=[5])
    assert [table[unit]["legs"] for unit in "ab"] == [hurt(0), hurt(1)]


def test_secutarii_strike_only_small_enemies():
    assert next_roll(Table(), "Secutarii Battalion", "k", hits=[5]).count == 5
    asked = Table().asks("stratagem", side="red", name="Secutarii Battalion", interactive="brief")
    assert [option.value for option in asked.options] == ["k"]


@pytest.mark.parametrize(("card", "body"), [("EMP Discharge", hurt(0)), ("Electromagnetic Overload", hurt(2, 1))])
def test_a_titan_spends_its_shields_as_shieldbane(card, body):
    table = Table().set("a", shields=3).play(card, "a", caught=["b"], save=[3, 3, 4])
    assert (table["a"]["shields"], table["b"]["shields"], table["a"]["body"]) == (0, 2, body)


def test_a_displaced_unit_is_hit_only_if_it_lands_in_terrain():
    assert next_roll(Table(), "Warp Displacement", "a") is None
    assert "body: armour roll (Strength 7)" in next_roll(Table(), "Warp Displacement", "a", caught=["a"], hits=[1]).text


def test_a_combat_drop_into_terrain_takes_d3_plus_2_hits():
    question = next_roll(Table(a=warhound()), "Combat Drop", "a", caught=["a"], hits=[1])
    assert (question.name, question.count) == ("save", 3)


def test_a_vengeful_knight_smashes_at_twice_its_scale_and_is_removed():
    table = Table(a=warhound()).set("k", knights=1).at(1, "strategy").play("Vengeful", "k", side="blue")
    smash = {"unit": "k", "target": "a", "weapon": "smash", "aim": "body", "override": "Agreed"}
    assert table["k"]["order"] == "charge"
    assert "Strength 7" in table.at(1, "movement").asks("attack", {"smash": [1], "hit": [6]}, **smash).text
    assert table.at(1, "damage-control")["k"]["destroyed"]


def test_a_voidbreaker_field_forces_as_many_saves_as_it_rolls():
    assert Table().play("Voidbreaker Field", "b", roll=[3], save=[1, 2, 3])["b"]["shields"] == 2


def test_static_rain_strains_void_shields_and_stops_ion_saves_for_the_round():
    table = Table().play("Static Rain", "b", "k", hits=[2], save=[1, 6])
    assert (table["b"]["shields"], table.asks("hits", unit="k", strength=5).name) == (3, "armour")
    assert table.at(2, "strategy").asks("hits", unit="k", strength=5).name == "save"


@pytest.mark.parametrize(("card", "targets"), [("Cursed Earth", ""), ("Directed Radburst", "abk")])
def test_radiation_adds_a_void_save_and_weakens_ion_shields(card, targets):
    table = Table().play(card, *targets)
    assert table.asks("hits", unit="b", strength=6).count == 2
    assert table.asks("hits", unit="k", strength=6).needs == "4+"
    assert table["a"]["reactor"] == 1 + bool(targets)


def test_a_sacrificial_lock_on_is_centred_on_its_friend_unasked():
    table = Table().play("Sacrificial Lock-on", "b", "a", hits=[1], save=[6], **{"a/hits": [1, 2], "a/save": [6, 6, 1]})
    assert (table["a"]["shields"], table["b"]["shields"]) == (3, 4)


@pytest.mark.parametrize(("targets", "answers"), [(("b", "a"), {}), (("b",), {"target": "a"})])
def test_a_card_that_a_titan_turns_on_others_may_name_the_enemy_first_or_alone(targets, answers):
    table = Table().play("EMP Discharge", *targets, **answers, save=[1, 6, 6, 6])
    assert (table["a"]["shields"], table["b"]["shields"]) == (0, 3)


def test_a_clubs_card_may_deal_direct_hits_with_no_armour_roll():
    step = {"do": "direct hits", "amount": "D3", "location": "legs"}
    play = {"target": {"whose": "enemy"}, "parts": [{"steps": [step]}]}
    card = {"name": "Caltrops", "cost": 1, "source": "house", "play": play}
    table = Table()
    table.log = Log.replay(table.log.ruleset, replace(table.log.state.setup, cards=(card,)), table.log.records)
    table.play("Caltrops", "b", hits=[2]).play("Caltrops", "k", hits=[1])
    assert (table["b"]["legs"], table["b"]["shields"], table["k"]["damage"]) == (hurt(2), 4, 1)
