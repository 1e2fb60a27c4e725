import pytest
from msgspec.structs import replace

from rules_core.titanicus.figures import Ability, Trait
from tests.rules_core.titanicus.battle.support import Game, gun, hurt, reaver, refused, warhound, warlord

BEAM = gun("Volkite", 3, 8, (12, 20), (0, 0), Trait("beam", 1))
CLAW = gun("Ursus Claw", 1, 3, (8, 12), (0, 0), "impale", "specialised")
LANCE = gun("Lance", 1, 7, (6, 12), (0, 0), "bypass", "shock")
PSI = gun("Tenebrae", 1, 8, (30, 120), (0, 0), Trait("beam", 1), "psi", "taxing")


def armed(weapon):
    red = {"a": warhound(left=weapon), "mate": warhound(left=weapon)}
    return Game(red, {"b": reaver(), "c": reaver()}, rules="advanced")


@pytest.mark.parametrize(("terrain", "left"), [(0, 1), (2, 3)])
def test_a_beam_hits_with_no_roll_and_fades_through_terrain(terrain, left):
    game = armed(BEAM)
    game.fire("left", {"terrain": terrain, "save": [1] * (3 - terrain)})
    assert game["b"]["shields"] == left


def test_a_beam_goes_on_through_what_it_destroys():
    game = armed(BEAM).set("b", shields=0, head=hurt(5, 3))
    answers = {"location": "head", "armour": [6, 6, 6], "catastrophe": [2], "beam": "c", "c/save": [1, 1]}
    game.fire("left", answers, cover=50)
    assert (game["b"]["destroyed"], game["c"]["shields"]) == (True, 2)


@pytest.mark.parametrize(
    ("armour", "shock", "order"), [(3, 3, "shutdown"), (3, 2, None), (2, 5, None), (2, 6, "shutdown")]
)
def test_shock_past_the_shields_shuts_down_on_3_after_harm_and_on_6_without(armour, shock, order):
    game = armed(LANCE)
    game.fire("left", {"hit": [3], "location": "body", "armour": [armour], "shock": [shock]})
    assert (game["b"]["order"], game["b"]["shields"]) == (order, 0 if order else 4)
    game.do("phase", round=1, phase="end")
    assert game["b"]["order"] is None


@pytest.mark.parametrize(("answers", "lost"), [({"impale": [5]}, 0), ({"impale": [6], "hits": [2]}, 6)])
def test_impale_must_beat_the_scale_to_harm_the_legs(answers, lost):
    game = armed(CLAW)
    game.fire("left", {"hit": [3], **answers})
    assert (game["b"]["legs"], game["b"]["shields"]) == (hurt(lost), 4)


def test_impale_s_catastrophe_is_laid_low_with_no_roll():
    game = armed(CLAW).set("b", legs=hurt(6, 3))
    assert "B: Laid Low." in game.fire("left", {"hit": [3], "impale": [6], "hits": [1]}).lines
    assert game["b"]["destroyed"]


def test_impale_s_natural_1_harms_the_attacker_and_its_weapon():
    game = armed(CLAW)
    game.fire("left", {"hit": [3], "impale": [1], "a/armour": [3]})
    assert (game["a"]["legs"], game["a"]["weapons"]["left"]) == (hurt(2), "disabled")


@pytest.mark.parametrize(("second", "roll"), [(3, 5), (1, 6)])
def test_a_coordinated_strike_pulls_once_on_all_its_lines(second, roll):
    game = armed(CLAW)
    game.fire("left", {"hit": [3], "more-lines": "yes"}, coordinated=True)
    game.fire("left", {"hit": [second], "impale": [roll], "hits": [1]}, unit="mate", coordinated=True)
    assert game["b"]["legs"] == hurt(4)


def test_a_specialised_weapon_cannot_be_repaired():
    with refused("Specialised"):
        armed(CLAW).set("a", weapons={"left": "disabled"}).do("repair", {"repair": [6, 6]}, unit="a", spend=["left"])


@pytest.mark.parametrize(("corrupted", "lost"), [("no", 1), ("yes", 2)])
def test_psi_passes_voids_and_taxing_heats_without_waking_the_spirit(corrupted, lost):
    game = armed(PSI)
    outcome = game.fire("left", {"corrupted": corrupted, "location": "body", "armour": [3], "reactor": "spirit"})
    assert (game["b"]["body"], game["a"]["reactor"]) == (hurt(lost), 2)
    assert "Psychic Manifestation" in outcome.warnings[0]


def test_ardex_cannon_put_d3_hits_on_each_enemy_named():
    game = Game(
        {"a": replace(warlord(), abilities=(Ability("Ardex Defensor Cannon"),))}, {"b": reaver(), "c": reaver()}
    )
    for target in "bc":
        assert not game.do("attack", {"hits": [2], "save": [1, 6]}, unit="a", weapon="ardex", target=target).warnings
    assert (game["b"]["shields"], game["c"]["shields"]) == (3, 3)
    assert "Ardex Defensor Cannon" in " ".join(form.label for form in game.terminal("a").forms)
