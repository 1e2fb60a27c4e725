import pytest

from rules_core.battle.entries import read_entry
from rules_core.engine.decide import decide
from rules_core.refusal import Refusal
from rules_core.titan_legions.battle.contact import pinned_by
from rules_core.titan_legions.figures import Grid, KrewCard, KrewSection, Location

from .support import GUN, RULES, Game, arm, gargant, titan, troops

KREW = KrewCard(sections=(KrewSection(name="bridge", boxes=2),))
WIN = ([6, 6], [1, 1])
GRID = {
    "grids": (Grid(facing="front", squares=(("head",), ("hull",), ("legs",))),),
    "locations": tuple(Location(name=name, save=2) for name in ("head", "hull", "legs")),
}


def armed(target=None, **weapon):
    return Game(a=titan(weapons={"left": arm(**weapon)}), b=target or titan(), c=troops(save=2))


@pytest.mark.parametrize(
    ("size", "order", "warns"), [("battle", "advance", True), ("battle", "charge", False), ("emperor", None, False)]
)
@pytest.mark.checklist("L59")
def test_only_charging_or_emperor_class_models_move_into_contact(size, order, warns):
    game = Game(a=titan(size=size), b=troops(command=True))
    if order:
        game.order("a", order)
    outcome = game.play("engage", unit="a", target="b")
    assert bool(outcome.warnings) == warns
    assert "closer enemy models" in outcome.lines[0]


@pytest.mark.parametrize(
    ("enemy", "pinned"),
    [
        (troops("infantry"), [False, True]),
        (troops("super-heavy"), [True, True]),
        (titan(), [True, False]),
        (troops(flight="skimmer"), [False, False]),
    ],
)
@pytest.mark.checklist("L60")
def test_an_equal_or_larger_class_pins(enemy, pinned):
    game = Game(a=troops("super-heavy"), b=enemy)
    game.play("engage", unit="a", target="b")
    assert [bool(pinned_by(game.state, game[unit])) for unit in "ab"] == pinned


@pytest.mark.checklist("L61")
def test_pinned_models_neither_shoot_nor_are_shot_but_first_fire_meets_the_charge():
    def warned(unit, target, mount):
        outcome = game.play("attack", {"hit": [1]}, unit=unit, weapon=mount, target=target)
        return any("pinned" in warning for warning in outcome.warnings)

    game = Game(a=titan(), a2=titan(), b=titan())
    game.order("b", "first-fire")
    game.play("engage", unit="a", target="b")
    assert not warned("b", "a", "left")
    assert warned("b", "a2", "right")
    assert warned("a2", "b", "left")


@pytest.mark.checklist("L62", "L63", "C14")
def test_each_further_attacker_adds_a_die():
    game = Game(a=troops(), b=troops("super-heavy", models=1, break_point=1, save=1))
    game.fight([3, 3], [5, 4])
    assert game.fight([2, 3, 5], [6, 4]).summary.endswith("a tie.")
    game.fight([4, 4, 3, 2], [6, 6])
    assert game["b"].loss.by == "a"
    assert game.models("a") == 2
    assert "broken" not in game["a"].marks


@pytest.mark.checklist("L63")
def test_players_count_earlier_attackers_of_a_formation_and_a_duel_never_gangs():
    game = Game(a=troops(), b=troops())
    game.fight([1, 1, 1], [1, 1], earlier=1)
    assert game.models("b") == 2
    duel = Game(a=titan(), b=titan())
    assert all(duel.fight([1, 1], [1, 1]).summary.endswith("a tie.") for _ in range(2))


@pytest.mark.checklist("L64", "L68", "C15")
def test_a_chain_fist_adds_a_die_and_two_damage_past_fields():
    game = armed(gargant(caf=15, shields=9), dice=1, damage=2)
    outcome = game.fight([3, 4, 2], [3, 4], {"location": "hull", "damage": [3]})
    assert any("3 reads 5" in line for line in outcome.lines)
    assert (game.at("b", "hull"), game["b"].tracks["shields"]) == ("damaged", 9)


@pytest.mark.checklist("L64")
def test_the_defender_may_win_and_without_a_table_players_give_the_result():
    game = Game(a=titan(tables=()), b=titan())
    game.fight([1, 1], [6, 6], {"location": "reactor", "damage": [6], "result": "meltdown"})
    assert (game["a"].loss.by, game["a"].loss.fate) == ("b", "meltdown")


@pytest.mark.checklist("L65")
def test_only_titans_can_fight_or_harm_an_emperor_titan():
    game = Game(a=troops("super-heavy", caf=14), b=titan(size="emperor"))
    with pytest.raises(Refusal, match="Only Titans and Gargants"):
        game.fight(*WIN)
    assert "too small" in game.fight([1, 1], [6, 6], unit="b", target="a").lines[-1]
    with pytest.raises(Refusal, match="Only infantry"):
        game.play("boarding", unit="a", target="b", defender="a")


@pytest.mark.checklist("L66")
def test_boarders_fight_krew_and_what_they_hold_is_damaged_beyond_repair():
    game = Game(a=troops("infantry"), b=gargant(size="emperor", krew=KREW))
    game.play("krew-box", unit="b", box="bridge-2", stand="boyz")
    place = {"unit": "a", "target": "b", "location": "bridge-2"}
    with pytest.raises(Refusal, match="still krew"):
        game.play("occupy", **place)
    game.play("boarding", {"caf": 1, "fight": [3, 3], "defence": [4, 4]}, unit="a", target="b", box="bridge-2")
    game.play("occupy", **place)
    with pytest.raises(Refusal):
        game.play("riggers", {"repair": [6]}, unit="b", repairing=1)
    assert game.at("b", "bridge-2") == "damaged"
    game.play("occupy", **place, leave=True)
    game.play("riggers", {"repair": [6]}, unit="b", repairing=1)
    assert game.at("b", "bridge-2") == "intact"


@pytest.mark.checklist("L66", "L79")
def test_only_airborne_troops_board_the_fortress():
    game = Game(a=troops("infantry"), b=titan(size="emperor"), c=troops("infantry"))
    action = {"unit": "a", "target": "b", "defender": "c", "section": "fortress"}
    with pytest.raises(Refusal, match="jump packs"):
        game.play("boarding", **action)
    game.play("boarding", {"fight": [6, 6], "defence": [1, 1]}, **action, airborne=True)
    assert game.models("c") == 2


@pytest.mark.parametrize(("slip", "damage", "state"), [(3, [], "destroyed"), (4, [4], "damaged"), (5, [], "intact")])
@pytest.mark.checklist("L67", "C15")
def test_a_grab_does_top_normal_or_no_damage(slip, damage, state):
    game = armed(grab=1)
    game.fight(*WIN, {"blow": "grab", "location": "legs", "grab": [3], "slip": [slip], "damage": damage})
    assert game.at("b", "legs") == state


@pytest.mark.parametrize(("save", "left"), [(1, 2), (2, 2), (3, 3)])
@pytest.mark.checklist("L67")
def test_a_krusher_hurls_a_wreck_that_only_better_armour_survives(save, left):
    game = armed(troops(save=save), name="Krusher Arm", grab=1)
    game.fight(*WIN, {"blow": "hurl", "crushed": ["c"]})
    assert (game.models("b"), game.models("c")) == (2, left)


@pytest.mark.checklist("L69")
def test_a_dual_use_weapon_shoots_or_fights():
    shot = armed(caf=2, shots=GUN.shots)
    shot.play("attack", {"hit": [1]}, unit="a", weapon="left", target="b")
    assert shot.fight([1, 1], [1, 1]).summary.endswith("a tie.")
    fought = armed(caf=2, shots=GUN.shots)
    assert fought.fight([1, 1], [2, 2]).summary.endswith("a tie.")
    outcome = fought.play("attack", {"hit": [1]}, unit="a", weapon="left", target="b")
    assert any("has fought" in warning for warning in outcome.warnings)
    assert armed(caf=2, shots=GUN.shots).fight([1, 1], [1, 1], without=["left"]).summary.endswith("a tie.")


@pytest.mark.checklist("L70")
def test_a_ram_that_wins_by_six_topples_its_foe_onto_others():
    with pytest.raises(Refusal):
        armed(special="ram").fight([4, 3], [1, 1], {"blow": "topple", "location": "hull", "damage": [1]})
    game = armed(special="ram")
    answers = {"blow": "topple", "crushed": ["c"], "c/models": 2, "building": "ork", "building/building-save": [5, 5]}
    assert "The building collapses." in game.fight([4, 4], [1, 1], answers).lines
    assert (game["b"].loss.fate, game["b"].loss.by, game.models("c")) == ("fell", "a", 1)


@pytest.mark.checklist("L71")
def test_a_burner_hits_different_locations():
    answers = {"blow": "burn", "burner": [2], "location": "head", "damage": [4], "hit-2/damage": [6]}
    game = armed(special="burner")
    with pytest.raises(Refusal, match="cannot be “head”"):
        game.fight(*WIN, answers | {"hit-2/location": "head"})
    game.fight(*WIN, answers | {"hit-2/location": "legs"})
    assert (game.at("b", "head"), game.at("b", "legs")) == ("damaged", "destroyed")


@pytest.mark.checklist("L71")
def test_a_wrecker_swings_wide_past_shields_and_crushes_a_vehicle():
    game = armed(titan(shields=6, **GRID), special="wrecker", modifier=-6)
    aim = {"aim-vertical": [6], "aim-horizontal": [3], "aim-2/aim-vertical": [6], "aim-2/aim-horizontal": [3]}
    game.play("swing", aim | {"damage": [4]}, unit="a", weapon="left", target="b", aim="head")
    game.play("swing", unit="a", weapon="left", target="c")
    assert (game.at("b", "legs"), game["b"].tracks["shields"], game.models("c")) == ("damaged", 6, 2)


@pytest.mark.checklist("L71")
def test_a_whip_strips_shields_and_the_excess_adds_to_caf():
    game = armed(titan(shields=2), special="whip", modifier=-1)
    game.play("swing", {"whip": [4], "jolt": [5]}, unit="a", weapon="left", target="b")
    assert game["b"].tracks["shields"] == 0
    assert game.fight([1, 1], [2, 3]).summary.endswith("a tie.")
    game.play("swing", {"whip": [4, 3, 6], "save": [2, 3]}, unit="a", weapon="left", target="c", models=3)
    assert game.models("c") == 2


@pytest.mark.checklist("L71")
def test_a_hellblade_slashes_a_second_location():
    game = armed(titan(**GRID), special="hellblade")
    slash = {"slash/aim-vertical": [1], "slash/aim-horizontal": [3], "slash/damage": [6]}
    game.fight(*WIN, {"location": "hull", "damage": [4]} | slash)
    assert (game.at("b", "hull"), game.at("b", "head")) == ("damaged", "destroyed")


@pytest.mark.checklist("L45")
def test_a_fist_brings_a_building_down_on_those_inside():
    game = armed(building_modifier=-4)
    game.play("swing", {"building-save": [3, 4], "inside": ["c"]}, unit="a", weapon="left", building="imperial")
    assert game.models("c") == 2


@pytest.mark.checklist("L84")
def test_waaagh_adds_a_die():
    game = Game(a=gargant(size="emperor", krew=KREW), b=titan())
    game.play("shout", unit="a", counter="waaagh")
    assert game.fight([1, 1, 1], [1, 2]).summary.endswith("a tie.")


def test_a_shock_lance_doubles_caf_on_the_charge():
    game = Game(a=troops(weapons={"lance": arm(special="shock-lance")}), b=troops())
    game.order("a", "charge")
    assert game.fight([1, 1], [3, 3]).summary.endswith("a tie.")


def test_every_offered_form_can_be_sent_as_it_stands():
    weapons = {
        "left": arm(special="whip", shots=GUN.shots),
        "right": arm(special="wrecker", building_modifier=-6),
    }
    game = Game(
        a=gargant("Ram", weapons=weapons),
        a2=troops("infantry"),
        b=gargant(size="emperor", krew=KREW),
        c=troops("infantry"),
    )
    game.play("embark", unit="c", carrier="b")
    game.play("engage", unit="a", target="c")
    melee = {"engage", "disengage", "fight", "swing", "boarding", "occupy", "krew-hit"}
    sent = set()
    for unit in game.state.units.values():
        for form in (form for form in RULES.terminal(game.state, unit).forms if form.entry["type"] in melee):
            entry = form.entry | {field.name: field.options[0].value for field in form.fields if field.required}
            assert decide(RULES, game.state, read_entry(entry, RULES.actions)).summary
            sent.add(entry["type"])
    assert sent == melee


def test_a_weapon_that_also_shoots_fights_a_second_enemy_in_the_same_turn():
    game = Game(a=titan(weapons={"left": arm(shots=GUN.shots)}), b=troops(), c=troops())

    game.fight([6, 6], [1, 1])
    game.fight([6, 6], [1, 1, 1], target="c")

    assert (game.models("b"), game.models("c")) == (2, 2)
