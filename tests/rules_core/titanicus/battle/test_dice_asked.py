"""Which die each step asks for, of whom, and how it sorts the faces. Dice entered as counts rely on the sorting."""

import pytest

from rules_core.titanicus.figures import Trait
from tests.rules_core.titanicus.battle.attack.test_banner_combat import THREE, banner
from tests.rules_core.titanicus.battle.support import SUNFURY, duel, gun, hurt, reaver, refused, warhound

ONE_HIT = {"hit": [4, 1, 1]}
ON_THE_BODY = ONE_HIT | {"location": "body"}


def asks(game, answers, weapon="right", **facts):
    return game.begin("attack", answers, unit="a", weapon=weapon, target="b", **{"range": "long"} | facts)


def against_armour(*traits, strength=8, **tracks):
    """The Reaver's Body reads 10/13/15."""
    return duel(reaver(right=gun("Gun", 3, strength, (16, 32), (0, 0), *traits)), reaver(), shields=0, **tracks)


@pytest.mark.checklist("T110")
def test_maximal_fire_sets_the_ones_apart():
    asked = asks(duel(reaver(right=SUNFURY), reaver()), {}, options=["maximal-fire"])
    assert asked.alike == {"overheats": (1,), "miss": (2,), "hit": (3, 4, 5, 6)}


@pytest.mark.checklist("T65", "T117")
def test_a_save_says_what_it_needs_and_why():
    asked = asks(duel(reaver(), reaver()), ONE_HIT, options=["shieldbane"])
    assert asked.text == "B: 1 shield save, 4+ (shields 3+, -1 Shieldbane)"
    assert (asked.side, asked.alike) == ("blue", {"failed": (1, 2, 3), "saved": (4, 5, 6)})


@pytest.mark.checklist("T68")
def test_voids_to_full_sets_the_ones_apart():
    asked = asks(duel(reaver(), reaver()), ONE_HIT, options=["voids-to-full"])
    assert asked.alike == {"natural 1": (1,), "failed": (2,), "saved": (3, 4, 5, 6)}


@pytest.mark.checklist("T118")
def test_voidbreakers_saves_are_counted_with_the_rest():
    game = duel(reaver(right=gun("Gun", 3, 8, (16, 32), (0, 0), Trait("voidbreaker", 2))), reaver())
    assert asks(game, ONE_HIT).text == "B: 3 shield saves, 3+, 2 of them for Voidbreaker"


@pytest.mark.checklist("T131")
def test_an_ion_save_sorts_its_faces():
    asked = asks(duel(reaver(), THREE, rules="advanced"), ONE_HIT)  # Three Knights against Strength 8.
    assert (asked.side, asked.alike) == ("blue", {"failed": (1, 2, 3, 4), "saved": (5, 6)})


@pytest.mark.parametrize(
    ("target", "weapon", "answers", "name"),
    [
        (reaver(), "right", ONE_HIT, "location"),
        (reaver(), "right", ON_THE_BODY, "armour"),
        (reaver(), "carapace", {"hit": [6], "location": "body"}, "warp"),
        (THREE, "right", ONE_HIT | {"save": [1]}, "armour"),
    ],
)
def test_the_attacker_rolls_for_what_gets_past_the_shields(target, weapon, answers, name):
    game = duel(reaver(), target, rules="advanced", **({} if target is THREE else {"shields": 0}))
    asked = asks(game, answers, weapon)
    assert (asked.name, asked.side) == (name, "red")


@pytest.mark.parametrize(
    ("traits", "strength", "faces"),
    [
        ((), 9, {"Superficial": (1,), "Direct": (2, 3), "Devastating": (4, 5), "Critical": (6,)}),
        (("ordnance",), 7, {"Natural 1": (1,), "Superficial": (2,), "Direct": (3, 4, 5), "Devastating": (6,)}),
        (("rending",), 7, {"Superficial": (1, 2), "Direct": (3, 4, 5), "Rending 6": (6,)}),
    ],
)
@pytest.mark.checklist("T73", "T77")
def test_armour_faces_are_sorted_by_what_they_do(traits, strength, faces):
    assert asks(against_armour(*traits, strength=strength), ON_THE_BODY).alike == faces


@pytest.mark.checklist("T108")
def test_fusion_rolls_a_d10():
    assert asks(against_armour("fusion"), ON_THE_BODY, range="short").sides == 10


@pytest.mark.checklist("T116")
def test_rending_adds_a_d3_to_the_six():
    asked = asks(against_armour("rending", strength=5), ON_THE_BODY | {"armour": [6]})
    assert asked.alike == {"Direct": (1,), "Devastating": (2, 3)}


@pytest.mark.parametrize(
    ("state", "faces"),
    [
        ("ready", {"Superficial": (1, 2, 3), "Disables, or Detonation (7)": (4, 5, 6)}),
        ("disabled", {"Superficial": (1, 2), "Detonation (7)": (3, 4, 5, 6)}),
    ],
)
@pytest.mark.checklist("T81", "T82")
def test_faces_against_a_weapon_follow_the_side_of_its_card(state, faces):
    game = against_armour(strength=6, weapons={"left": state})
    assert asks(game, ONE_HIT | {"location": "weapon", "weapon": "left"}).alike == faces


@pytest.mark.checklist("T64")
def test_a_smash_rolls_a_d3_for_its_dice():
    asked = asks(duel(reaver(), reaver()), {}, "smash", range="close")
    assert (asked.text, asked.sides) == ("Smash Attack: how many dice", 3)


@pytest.mark.checklist("T94")
def test_an_orange_reactor_adds_one_to_the_d10():
    asked = duel(reaver(), reaver(), reactor=4).begin("catastrophe", unit="b")
    assert asked.alike == {
        "Laid Low": (1, 2, 3),
        "Wild Fire": (4, 5, 6),
        "Magazine Detonation": (7, 8),
        "Catastrophic Meltdown": (9, 10),
    }


@pytest.mark.parametrize(
    ("answers", "sides"),
    [
        ({"catastrophe": [2], "collides": "b"}, 6),
        ({"catastrophe": [2], "caught": ["b"]}, 6),
        ({"catastrophe": [8], "caught": ["b"]}, 3),
        ({"catastrophe": [10], "caught": ["b"]}, 6),
    ],
)
@pytest.mark.checklist("T96", "T98", "T99", "T100")
def test_only_a_magazine_blast_deals_a_d3_of_hits(answers, sides):
    asked = duel(reaver(), warhound()).begin("catastrophe", answers, unit="a")
    assert (asked.name, asked.sides, asked.side) == ("b/hits", sides, "red")


@pytest.mark.checklist("T98")
def test_a_blasts_radius_is_a_d3():
    with refused("radius"):
        duel(reaver(), warhound()).do("catastrophe", {"catastrophe": [8], "radius": [4]}, unit="a")


def test_the_log_follows_a_hit_from_its_location_to_its_critical_effects():
    outcome = against_armour(body=hurt(5)).fire("right", {"hit": [3, 3, 1], "location": "special", "armour": [2, 2]})
    assert outcome.summary.startswith("A attacks B with its Gun.")
    assert [line for line in outcome.lines if line.startswith(("Location", "B, "))] == [
        "Location: special, which is the body.",
        "B, body: loses 1 Structure point, leaving 0.",
        "B, body: has no Structure left.",
        "B, body: critical level 1, Reactor Leak (1).",
    ]


def test_the_log_shows_each_save_and_what_is_left():
    game = duel(warhound(), reaver())
    answers = {"hit": [6, 1, 1, 1, 1, 1], "save": [1, 2], "save-reroll": [3]}
    lines = game.fire("left", answers, options=["voids-to-full"]).lines
    assert lines[0].endswith("2 hits, with Rapid.")
    assert lines[-1] == "B: 2 shield saves, 3+, rolls 1, 2, re-rolls 3: 1 failed, 3 shields left."
    lines = game.fire("right", {"hit": [3, 3, 3, 1, 1, 1], "save": [1, 1, 1]}).lines
    assert lines[0].endswith("3 hits.")
    assert lines[-1].endswith("3 failed, and the shields collapse.")


@pytest.mark.checklist("T62")
def test_aiming_at_a_weapon_asks_which_and_rolls_no_die():
    assert asks(against_armour(), {"hit": [6, 1, 1]}, aim="weapon").kind == "choice"


@pytest.mark.checklist("T120")
def test_the_warp_die_and_its_d3():
    struck = {"hit": [6], "location": "body"}
    faces = {"1 Structure": (1,), "D3 Structure": (2, 3), "Critical Damage": (4, 5, 6)}
    assert asks(duel(reaver(), reaver()), struck, "carapace").alike == faces
    assert asks(duel(reaver(), reaver()), struck | {"warp": [3]}, "carapace").sides == 3


@pytest.mark.checklist("T119")
def test_a_vortex_deals_a_d3_more_hits_and_ion_shields_still_save():
    def game():
        six = banner(*["cannon"] * 6)  # Fewer have no save against Strength 10.
        return duel(reaver(right=gun("Vortex", 1, 0, (20, 80), (0, 0), "vortex")), six, rules="advanced")

    asked = asks(game(), {"hit": [6]})
    assert (asked.name, asked.sides, asked.side) == ("hits", 3, "red")
    assert asks(game(), {"hit": [6], "hits": [1]}).text.startswith("B: 2 ion saves")


def test_shock_after_harm_needs_three():
    asked = asks(against_armour("shock"), ON_THE_BODY | {"armour": [2]})
    assert asked.alike == {"no effect": (1, 2), "shuts down": (3, 4, 5, 6)}


def test_impale_s_die_and_its_d3():
    asked = asks(against_armour("impale", strength=4), ONE_HIT)
    assert (asked.side, asked.alike) == ("red", {"backlash": (1,), "turned": (2, 3, 4), "dragged down": (5, 6)})
    assert asks(against_armour("impale", strength=4), ONE_HIT | {"impale": [5]}).sides == 3


@pytest.mark.parametrize(("die", "way"), [(3, "right"), (4, "left")])
def test_impale_turns_its_target_right_on_three_or_less(die, way):
    outcome = against_armour("impale", strength=4).fire("right", ONE_HIT | {"impale": [2], "turn": [die]})
    assert f"B turns 90° {way}." in outcome.lines


@pytest.mark.checklist("T105")
def test_a_concussive_four_knocks_back_a_d3():
    answers = ON_THE_BODY | {"armour": [1], "concussive": [4]}
    assert 'knocked back 3"' in against_armour("concussive").fire("right", answers | {"knockback": [3]}).lines[-1]
    with refused("knockback"):
        against_armour("concussive").fire("right", answers | {"knockback": [4]})
