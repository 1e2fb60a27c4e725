"""Turns, orders and squadrons under the Advanced Rules."""

import pytest

from tests.rules_core.titanicus.battle.attack.test_banner_combat import THREE
from tests.rules_core.titanicus.battle.support import RULES, Game, hurt, reaver, refused, warhound, warlord

MISS = {"hit": [1] * 6}


@pytest.fixture
def game():
    red = {"a": reaver(), "w": warlord(), "x": warhound(), "y": warhound(), "z": warhound()}
    return Game(red, {"b": reaver(), "c": reaver()}, rules="advanced")


def order(game, name, unit="a", die=10, **more):
    return game.do("order", {"command": [die]}, unit=unit, order=name, **more)


def due(game):
    return RULES.due(game.log.state)


def to_act(game):
    return RULES.lead(game.log.state).units


@pytest.mark.checklist("T1")
def test_a_round_is_offered_phase_by_phase(game):
    seen = []
    for _ in range(6):
        game.log = game.log.play(RULES.forms(game.log.state)[0].entry)
        seen.append((game.log.state.round, game.log.state.phase))
    assert seen == [*((1, p) for p in ("strategy", "movement", "damage-control", "combat", "end")), (2, "strategy")]


@pytest.mark.checklist("T2", "T3")
def test_sides_take_turns_and_a_repeat_warns(game):
    game.do("first-player", side="blue")
    game.do("phase", round=1, phase="movement")
    assert (to_act(game), due(game)) == (("b", "c"), ("Blue to act. Move it, or hold still.",))
    game.do("move", unit="b")
    assert game.do("move", unit="c").warnings == ("It is the turn of Red.",)
    assert "already been activated" in game.do("move", unit="b").warnings[0]
    assert game.do("move", unit="a").warnings == game.do("move", unit="w").warnings == ()
    game.do("pass", side="red")
    assert due(game) == ("Everyone has moved.",)


@pytest.mark.checklist("T4", "T5")
def test_the_roll_off_winner_picks_whose_effects_come_first(game):
    game.set("a", body=hurt(0, 1)).set("b", body=hurt(0, 1))
    rolls = {"red/roll-off": [4], "blue/roll-off": [4], "red/roll-off-2": [9], "blue/roll-off-2": [2]}
    game.do("first-player", rolls | {"first-player": "blue"})
    assert [line[0] for line in game.do("phase", round=1, phase="end").lines] == ["B", "A"]


@pytest.mark.checklist("T6")
def test_the_strategy_phase_runs_first_player_then_stratagems_then_orders(game):
    game.do("phase", round=1, phase="strategy")
    assert due(game) == ("Who is First Player?",)
    game.do("first-player", side="red")
    assert due(game) == ("Red to act. First Player: give an order.", "Stratagems come before orders.")
    order(game, "charge")
    assert to_act(game) == ("b", "c")


@pytest.mark.checklist("T8", "T123", "C2")
def test_a_squadron_shares_a_check_and_a_failure_ends_the_sides_orders(game):
    game.do("squadron", units=["x", "y", "z"])
    game.do("phase", round=1, phase="strategy")
    order(game, "Full Stride", "x", 4, **{"with": ["y"]})
    order(game, "split-fire", "z", 5)
    order(game, "charge", "a", 3)
    with refused("has failed an order"):
        order(game, "first-fire", "w")
    order(game, "charge", "b")
    assert [game[unit]["order"] for unit in "xyzab"] == ["full-stride", "full-stride", "split-fire", None, "charge"]
    game.do("phase", round=2, phase="strategy")
    with refused("not in a squadron"):
        order(game, "charge", **{"with": ["w"]})


@pytest.mark.parametrize("later", [{"round": 1, "phase": "end"}, {"round": 2, "phase": "combat"}])
@pytest.mark.checklist("T9")
def test_every_order_but_shutdown_lapses(game, later):
    order(game, "charge")
    game.do("order", unit="b", order="shutdown", issued=True)
    game.do("phase", **later)
    assert (game["a"]["order"], game["b"]["order"]) == (None, "shutdown")


@pytest.mark.checklist("T10", "T52", "T55", "C12")
def test_emergency_repairs_add_one_and_cost_a_phase(game):
    game.set("a", body=hurt(4, 2), weapons={"left": "disabled"})
    answers, fields = {"command": [4], "repair": [3, 4, 5]}, {"unit": "a", "order": "emergency-repairs"}
    with refused("Burnout"):
        game.do("order", answers, spend=["shields"], **fields)
    game.do("order", answers, spend=["body", "shields", "left"], **fields)
    assert (game["a"]["shields"], game["a"]["body"], game["a"]["weapons"]["left"]) == (1, hurt(4, 1), "ready")
    game.fire("left", MISS)
    game.do("move", unit="a")
    game.do("phase", round=1, phase="combat")
    with refused("sits out Combat"):
        game.fire("left", MISS)


@pytest.mark.parametrize(
    ("name", "phase", "path"),
    [
        pytest.param("first-fire", "movement", {}, id="T11"),
        pytest.param("charge", "movement", {"aside": 1}, id="T12"),
        pytest.param("split-fire", "movement", {"turns": 1}, id="T13"),
        pytest.param("full-stride", "combat", {"turns": 1}, id="T14"),
    ],
)
def test_an_order_limits_the_move(game, name, phase, path):
    order(game, name)
    game.do("phase", round=1, phase=phase)
    with refused("cannot .* under"):
        game.do("move", unit="a", **path)


@pytest.mark.checklist("T12")
def test_the_smash_form_remembers_the_inches_charged(game):
    order(game, "charge")
    game.do("phase", round=1, phase="movement")
    game.do("move", unit="a", ahead=6)
    smash = next(form for form in game.terminal("a").forms if form.label == "Smash Attack")
    assert {field.name: field.value for field in smash.fields}["charge"] == 6


@pytest.mark.checklist("T13", "T14")
def test_split_fire_frees_the_targets_and_full_stride_moves_again(game):
    order(game, "split-fire")
    order(game, "full-stride", "w")
    game.do("phase", round=1, phase="combat")
    game.fire("left", MISS)
    assert game.fire("right", {"hit": [1, 1, 1]}, target="c").warnings == ()
    assert game.do("move", unit="w", ahead=4).warnings == ()


@pytest.mark.checklist("T15", "T16", "T17", "T18", "C13")
def test_shutdown_and_restart(game):
    game.set("a", reactor=5)
    before = game.summary.score["blue"]
    order(game, "shutdown", die=7)
    assert (game["a"]["shields"], game.summary.score["blue"] - before) == (0, 16)
    for kind in ("move", "push"):
        with refused("shut down|not running"):
            game.do(kind, unit="a")
    game.do("repair", {"repair": [4, 4, 1]}, unit="a", spend=["vent", "vent"])
    game.do("phase", round=2, phase="strategy")
    game.do("restart", {"restart": [3]}, unit="a")
    assert (game["a"]["shields"], game["a"]["reactor"], game["a"]["order"]) == (0, 1, None)
    with refused("began this phase shut down"):
        order(game, "charge")


@pytest.mark.checklist("T50")
def test_every_titan_owes_damage_control(game):
    game.set("b", reactor=6).do("phase", round=1, phase="damage-control")
    assert "B faces a D10 on the Reactor Overload table." in due(game)
    game.do("repair", {"repair": [1, 1, 1]}, unit="a")
    assert "B was not activated in the Damage Control phase." in game.do("phase", round=1, phase="combat").warnings


@pytest.mark.checklist("T121")
def test_only_eligible_titans_of_one_side_form_a_squadron(game):
    with refused("A cannot join a squadron"):
        game.do("squadron", units=["x", "a"])
    with refused("one side"):
        game.do("squadron", units=["x", "b"])
    game.do("squadron", units=["x", "y"])
    assert game.terminal("x").in_force[0].startswith("Squadron: with Y.")


@pytest.mark.checklist("T122")
def test_a_squadron_is_one_activation_and_does_not_wait_for_a_member_that_cannot_act(game):
    game.do("squadron", units=["x", "y", "z"])
    order(game, "shutdown", "z")
    game.do("first-player", side="red")
    game.do("phase", round=1, phase="movement")
    game.do("move", unit="y")
    assert to_act(game) == ("x",)
    assert game.do("move", unit="x").warnings == ()
    assert to_act(game) == ("b", "c")


def test_the_basic_rules_have_no_orders():
    with refused("belong to the Advanced Rules"):
        order(Game({"a": reaver()}, {"b": reaver()}), "charge")


@pytest.mark.checklist("T127")
def test_a_banner_neither_repairs_nor_shuts_down():
    game = Game({"a": THREE}, {"b": reaver()}, rules="advanced")
    for name in ("emergency-repairs", "shutdown"):
        with refused("is a banner"):
            order(game, name)
    with refused("is a banner"):
        game.do("repair", unit="a")


@pytest.mark.checklist("T128", "T138")
def test_a_scattered_banner_is_shaken_until_it_recovers_and_takes_no_order_then():
    game = Game({"a": THREE}, {"b": reaver()}, rules="advanced")
    game.do("move", unit="a", aside=10, turns=9, out_of_formation=True)
    with refused('Speed is 7"'):
        game.do("move", unit="a", ahead=8)
    for number, die, shaken in ((2, 5, True), (3, 6, False)):
        game.do("phase", round=number, phase="strategy")
        game.do("rally", {"command": [die]}, unit="a")
        assert game["a"]["shaken"] is shaken
        with refused("can take no order"):
            order(game, "charge")
