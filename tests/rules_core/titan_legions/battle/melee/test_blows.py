"""Who wins a fight and who may re-roll it, which blows the winner is offered, and how hard they land."""

import pytest

from rules_core.battle.effects import apply
from rules_core.battle.entries import read_entry
from rules_core.engine.decide import decide
from rules_core.titan_legions.figures import Grid

from .support import GUN, RULES, Game, arm, titan, troops

WIN = ([6, 6], [1, 1])


def blows_offered(weapon, target, own=(6, 6)):
    game = Game(a=titan(weapons={"left": weapon}), b=target)
    entry = {"type": "fight", "unit": "a", "target": "b", "answers": {"fight": list(own), "defence": [1, 1]}}
    outcome = decide(RULES, game.state, read_entry(entry | {"interactive": "all"}, RULES.actions))
    pending = apply(game.state, outcome.effects).pending
    return [option.value for option in pending.question.options] if pending and pending.question.name == "blow" else []


@pytest.mark.parametrize(
    ("weapon", "on_a_titan", "on_a_vehicle"),
    [
        (arm(), [], []),
        (arm(grab=1), ["strike", "grab"], []),
        (arm(special="burner"), ["strike", "burn"], []),
        (arm(special="ram"), ["strike", "topple"], []),
        (arm("Krusher Arm"), [], ["strike", "hurl"]),
    ],
)
@pytest.mark.checklist("L67", "L70", "L71")
def test_a_special_blow_needs_its_weapon_and_its_kind_of_victim(weapon, on_a_titan, on_a_vehicle):
    assert (blows_offered(weapon, titan()), blows_offered(weapon, troops())) == (on_a_titan, on_a_vehicle)


@pytest.mark.checklist("L70")
def test_a_ram_that_wins_by_five_topples_nothing():
    assert blows_offered(arm(special="ram"), titan(), own=(3, 4)) == []


@pytest.mark.parametrize(
    ("winner", "reads"),
    [(titan(weapons={"left": GUN}), 3), (titan("Turbo Weapons (left)", weapons={"left": arm(damage=2)}), 6)],
)
@pytest.mark.checklist("L64", "L157")
def test_a_blow_adds_its_weapons_damage_and_turbo_weapons_one_more(winner, reads):
    outcome = Game(a=winner, b=titan()).fight(*WIN, {"location": "hull", "damage": [3]})
    assert f"3 reads {reads}." in " ".join(outcome.lines)


@pytest.mark.parametrize(
    ("slip", "damage", "result"), [(3, {}, "torn apart"), (4, {"damage": [1]}, "caught"), (5, {}, "pulled free")]
)
@pytest.mark.checklist("L67")
def test_the_log_says_how_a_grab_ends(slip, damage, result):
    answers = {"blow": "grab", "location": "hull", "grab": [3], "slip": [slip]} | damage
    outcome = Game(a=titan(weapons={"left": arm(grab=1)}), b=titan()).fight(*WIN, answers)
    assert f"Grab, 4 against {slip}: hull is {result}." in outcome.lines


@pytest.mark.parametrize(
    ("own", "ending"), [([2, 2], "and wins by 1."), ([1, 2], ": a tie."), ([1, 1], "and loses by 1.")]
)
@pytest.mark.checklist("L62")
def test_the_log_gives_each_score_and_the_margin(own, ending):
    outcome = Game(a=troops(), b=troops()).fight(own, [1, 2])
    assert outcome.summary.startswith("A fights B")
    assert ending in outcome.summary
    assert "B rolls 1, 2 (+4 CAF): 7." in outcome.lines


@pytest.mark.checklist("L63")
def test_attackers_from_different_units_gang_up():
    game = Game(a=titan(), a2=titan(), b=titan())
    game.fight([2, 2], [2, 2])
    assert "a tie" in game.fight([1, 1, 2], [2, 2], unit="a2").summary


@pytest.mark.checklist("L117")
def test_a_unit_falling_back_fights_at_minus_two():
    game = Game(a=troops(), b=troops())
    game.play("morale", {"morale": [1]}, unit="b")
    assert "a tie" in game.fight([1, 1], [2, 2]).summary


def test_a_shock_lance_adds_nothing_without_a_charge():
    game = Game(a=troops(weapons={"lance": arm(special="shock-lance")}), b=troops())
    assert "a tie" in game.fight([3, 3], [3, 3]).summary


@pytest.mark.parametrize("theirs", [[1, 1], [2, 2]])
@pytest.mark.checklist("L141")
def test_a_lucky_defender_may_reroll_a_fight_that_it_is_not_winning(theirs):
    game = Game(a=troops(caf=14), b=titan("Lucky"))
    game.fight([2, 2], theirs, {"defence-again": [6, 6]})
    assert game.models("a") == 2


@pytest.mark.parametrize(("honour", "own", "survivors"), [("Lucky", [2, 3], 2), ("Berserker", [2, 2], 3)])
@pytest.mark.checklist("L141", "L146")
def test_a_winner_rerolls_nothing_and_a_berserker_no_tie(honour, own, survivors):
    game = Game(a=titan(honour), b=troops(caf=14))
    game.fight(own, [2, 2], interactive=True)
    assert (game.state.pending, game.models("b")) == (None, survivors)


@pytest.mark.parametrize(("honour", "again"), [("Lucky", [6, 6, 6]), ("Berserker", [6, 6])])
@pytest.mark.checklist("L141", "L146")
def test_luck_rerolls_a_weapons_die_too_and_a_berserker_only_the_2d6(honour, again):
    game = Game(a=titan(honour, weapons={"left": arm(dice=1)}), b=troops(caf=14))
    game.fight([1, 1, 1], [2, 2], {"fight-again": again})
    assert game.models("b") == 2


@pytest.mark.parametrize(("phase", "trample"), [("close-combat", False), ("movement", True)])
@pytest.mark.checklist("L151")
def test_trampling_belongs_to_movement_and_a_fight_to_close_combat(phase, trample):
    game = Game(a=titan("Trample"), b=troops())
    game.play("phase", round=1, phase=phase)
    assert game.fight(*WIN, trample=trample).warnings == ()


@pytest.mark.checklist("L71")
def test_a_wrecker_is_queried_on_its_second_swing_of_a_turn():
    game = Game(a=titan(weapons={"left": arm(special="wrecker")}), b=troops())
    assert [bool(game.play("swing", unit="a", weapon="left", target="b").warnings) for _ in range(2)] == [False, True]


@pytest.mark.checklist("L71")
def test_a_hellblade_slashes_on_across_the_template_that_shows_its_first_location():
    grids = (Grid(facing="front", squares=(("legs",),)), Grid(facing="side", squares=(("head",), ("hull",))))
    game = Game(a=titan(weapons={"left": arm(special="hellblade")}), b=titan(grids=grids))
    slash = {"slash/aim-vertical": [1], "slash/aim-horizontal": [3], "slash/damage": [4]}
    game.fight(*WIN, {"location": "hull", "damage": [1]} | slash)
    assert game.at("b", "head") == "damaged"
