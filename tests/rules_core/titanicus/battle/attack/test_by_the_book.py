"""Rules that are easily got wrong: what counts before a re-roll, who may aim, and what binds an unchosen attack."""

import json

import pytest
from django.http import QueryDict
from msgspec.structs import replace

from battles.forms.drafts import fields_now
from rules_core.battle_files.files import read_battle
from rules_core.boons import Boon
from rules_core.engine.log import Log
from rules_core.engine.summary import summarise
from rules_core.odds.exact import odds_of
from rules_core.registry import ruleset_named
from rules_core.titanicus.battle.attack.form import attack_form
from rules_core.titanicus.figures import Trait
from tests.rules_core.titanicus.battle.attack.test_banner_combat import THREE
from tests.rules_core.titanicus.battle.support import WARP, Game, duel, gun, hurt, reaver, refused, warhound, warlord

PLASMA = {"unit": "a", "weapon": "right", "target": "b", "range": "long", "options": ["maximal-fire"]}
VOLKITE = gun("Volkite", 3, 6, (20, 30), (1, 0), Trait("beam", 1, draining=True))
TOP_GUN = gun("Top gun", 1, 10, (20, 40), (0, 0), "carapace")
TOP_BLAST = replace(gun("Top blast", 1, 6, (20, 40), (0, 0), "carapace", "blast"), long_strength=12)
WOKEN = {"reactor": ["spirit"], "command": [1]}


def rerolling(which):
    game = duel(warlord(), reaver())
    setup = game.log.state.setup
    own, other = setup.units
    own = replace(own, card=replace(own.card, boons=(Boon(name="Knack", on="hit", reroll=which),)))
    game.log = Log.replay(game.log.ruleset, replace(setup, units=(own, other)), game.log.records)
    return game


@pytest.mark.parametrize(
    ("which", "first", "again", "hole"),
    [("ones", [1, 1, 2, 2], [2, 2], 3), ("failed", [2, 2, 2, 1], [1, 1, 1, 1], 2), ("all", [2] * 4, [1] * 4, 1)],
)
def test_maximal_fire_counts_the_ones_of_the_first_roll_alone(which, first, again, hole):
    game = rerolling(which)
    game.do("attack", {"hit": first, "hit-again": again}, **PLASMA)
    assert game["a"]["reactor"] == hole


def test_maximal_fire_by_counts_asks_for_the_ones_before_a_free_reroll():
    game = rerolling("ones")
    assert game.begin("attack", interactive="brief", **PLASMA).hints == ()
    assert game.begin("answer", {"hit": {"overheats": 2, "miss": 2}}, entry=2).name == "hit-again"
    game.do("answer", {"hit-again": {"miss": 2}}, entry=2)
    assert game["a"]["reactor"] == 3


def test_a_reroll_does_not_change_the_odds_of_overheating():
    plain, lucky = (
        odds_of(game.log, {"type": "attack"} | PLASMA) for game in (duel(warlord(), reaver()), rerolling("ones"))
    )
    assert lucky.mean_heat == pytest.approx(plain.mean_heat) == pytest.approx(4 / 6)
    assert lucky.mean_shields_lost > plain.mean_shields_lost


@pytest.mark.parametrize("trait", ["beam", "blast", "firestorm", "vortex", "automatic-hits"])
def test_no_targeted_attack_with_a_weapon_that_hits_several_or_makes_no_roll(trait):
    game = duel(reaver(left=gun("Gun", 2, 6, (12, 24), (0, 0), Trait(trait, 1))), warhound(), shields=0)
    with refused("No Targeted Attack"):
        game.fire("left", {}, aim="head")
    assert "aim" not in {field.name for field in attack_form(game.log.state, game.log.state.units["a"], "left").fields}


@pytest.mark.parametrize(("chosen", "offered"), [("target=b", True), ("target=b&options=beam", False)])
def test_the_form_withdraws_aim_while_a_beam_is_chosen(chosen, offered):
    state = duel(reaver(left=VOLKITE), warhound(), shields=0).log.state
    fields = fields_now(attack_form(state, state.units["a"], "left").fields, QueryDict(chosen))
    assert ("aim" in {field.name for field in fields}) == offered


def test_a_weapon_that_passes_shields_still_cannot_aim_while_they_are_up():
    with refused("shields of B are up"):
        duel(reaver(left=WARP), reaver()).fire("left", {}, aim="head")


@pytest.mark.parametrize("result", [5, 6], ids=["predatory", "wrathful"])
def test_a_machine_spirit_cannot_reach_a_smaller_titan_under_its_carapace(result):
    game = duel(reaver(carapace=WARP), warhound(), "advanced")
    answers = WOKEN | {"spirit": [result], "spirit/weapon": "carapace", "spirit/target": "b"}
    asked = Game.begin(
        duel(reaver(carapace=WARP), warhound(), "advanced"), "push", answers, unit="a", interactive="brief"
    )
    outcome = game.do("push", answers | {"spirit/range": "close"}, unit="a")

    assert asked.options[0].label == 'Within 8"'
    assert 'cannot attack the smaller B within 8"' in outcome.lines[-1]
    assert game["a"]["weapons"]["carapace"] == "ready"


@pytest.mark.parametrize(
    ("target", "answers", "damage"), [(warhound, {}, 0), (reaver, {"hit": [6], "location": "body", "armour": [2]}, 1)]
)
def test_wild_fire_keeps_the_carapace_limit(target, answers, damage):
    game = duel(reaver(carapace=TOP_GUN), target())
    shot = {f"carapace/{name}": answer for name, answer in ({"target": "b", "range": "close"} | answers).items()}
    game.do("catastrophe", {"catastrophe": [5]} | shot, unit="a")
    assert game["b"]["body"] == hurt(damage)


def test_a_carapace_blast_that_is_too_close_scatters_at_its_short_range_strength():
    landing = {"touched-1": ["b"], "location": "body", "armour": [4]}
    declared, wild = (duel(reaver(carapace=TOP_BLAST), warhound(), shields=0) for _ in range(2))
    declared.fire("carapace", landing, range="short", too_close=True)
    shot = {f"carapace/{name}": answer for name, answer in ({"target": "b", "range": "close"} | landing).items()}
    wild.do("catastrophe", {"catastrophe": [5]} | shot, unit="a")
    assert declared["b"]["body"] == wild["b"]["body"] == hurt(1)


def test_wild_fire_swings_melee_weapons_too():
    game = duel(warlord(), reaver())
    swing = {"left/target": "b", "left/aim": "legs", "left/hit": [6, 1, 1], "left/armour": [2]}
    game.do("catastrophe", {"catastrophe": [5]} | swing, unit="a")
    assert game["b"]["legs"] == hurt(2)


@pytest.mark.parametrize(
    ("armour", "shaken"), [(2, True), (4, False), (6, True)], ids=["direct", "devastating", "critical"]
)
def test_concussive_shakes_a_banner_on_a_direct_or_critical_hit(armour, shaken):
    game = duel(reaver(left=gun("Gun", 1, 10, (8, 24), (0, 0), "concussive")), THREE, "advanced")
    game.fire("left", {"hit": [3], "armour": [armour]})
    assert game.log.state.units["b"].tracks["shaken"] == shaken


def test_a_banner_charges_in_a_straight_line():
    game = duel(THREE, reaver(), "advanced")
    game.do("order", unit="a", order="charge", issued=True)
    with refused("cannot leave a straight line"):
        game.do("move", unit="a", ahead=3, aside=3)


@pytest.mark.parametrize(
    ("push", "answers", "damage"),
    [
        ("stabilisers", {"armour": [6]}, 2),
        ("stabilisers", {"dangerous": 2, "armour": [6]}, 1),
        ("stabilisers", {"dangerous": 0}, 0),
        ("locomotors", {}, 0),
    ],
)
def test_a_move_that_the_spirit_ends_keeps_the_terrain_crossed_before_the_push(push, answers, damage):
    game = duel(reaver(), reaver(), "advanced")
    game.do("move", WOKEN | {"spirit": [1]} | answers, unit="a", ahead=5, dangerous=4, options=[f"power-to-{push}"])
    assert game["a"]["legs"] == hurt(damage)


@pytest.fixture
def squadron():
    game = Game({"a": reaver(), "c": reaver()}, {"b": warhound(), "mate": warhound()}, rules="advanced")
    game.do("squadron", units=["b", "mate"])
    game.set("b", shields=1).do("phase", round=1, phase="combat")
    return game


@pytest.mark.parametrize("repeated", [{}, {"merged": ["mate"]}])
def test_merged_shields_hold_for_the_attackers_whole_activation(squadron, repeated):
    squadron.fire("left", {"hit": [6, 1, 1, 1, 1, 1], "merged": ["mate"], "save": [6]})
    squadron.fire("right", {"hit": [6, 1, 1], "save": [1]} | repeated)
    assert (squadron["b"]["shields"], squadron["mate"]["shields"]) == (1, 2)


def test_shields_left_apart_stay_apart_until_another_unit_attacks(squadron):
    squadron.fire("left", {"hit": [6, 1, 1, 1, 1, 1], "save": [6]})
    with refused("merge shields with nobody"):
        squadron.fire("right", {}, merged_with="mate")
    with refused("merge shields with nobody"):
        squadron.fire("right", {"hit": [6, 1, 1], "merged": ["mate"]})
    squadron.fire("right", {"hit": [6, 1, 1], "save": [1]}, unit="c", merged_with="mate")
    assert (squadron["b"]["shields"], squadron["mate"]["shields"]) == (1, 2)


def test_the_known_faulty_files_now_give_the_right_results(shared):
    folder = shared / "faults" / "files"
    expected = json.loads((folder / "expected.json").read_text())

    def right(name):
        return expected[name]["right"]

    def units(name):
        return summarise(read_battle((folder / name).read_text())).units

    assert right("maximal-fire-reroll.jsonl").startswith(
        f"units.a.reactor is {units('maximal-fire-reroll.jsonl')['a']['reactor']}:"
    )
    crew = units("silenced-experience.jsonl")["a"]["crew"]
    assert right("silenced-experience.jsonl").startswith(f"{crew['experience']} experience, {crew['level']}, one roll")
    assert crew["rolls_owed"] == 1
    with refused("can hit several models"):
        units("beam-targeted.jsonl")
    with refused("Carapace weapon cannot attack"):
        units("spirit-carapace.jsonl")
    force = json.loads((folder / "free-honours.json").read_text())
    assert "unearned_honours" in {fault.code for fault in ruleset_named(force["ruleset"]).forces.check(force).faults}
