import pytest

from rules_core.crews.records import Crew, Honour
from tests.rules_core.titanicus.battle.support import Game, duel, hurt, reaver, refused, warhound, warlord

HEAD_SHOT = {"hit": [3, 3, 3], "location": "head", "armour": [2, 2, 6]}


def doomed_warhound(crew=None, rules="basic"):
    return Game({"a": reaver()}, {"b": warhound()}, crew=crew, rules=rules).set("b", shields=0, head=hurt(4, 2))


@pytest.mark.parametrize("name", ["catastrophe", "b/catastrophe"])
@pytest.mark.checklist("T83", "T95", "T101", "C29")
def test_a_silenced_titan_stands_until_it_is_damaged_and_dies_only_once(name, rules):
    game = doomed_warhound(rules=rules)
    game.fire("right", HEAD_SHOT | {name: [1]}, range="short")
    assert (game["b"]["fate"], game["b"]["head"]) == ("silenced", hurt(4, 3))
    game.fire("left", {"hit": [3, 1, 1, 1, 1, 1], "location": "legs", "armour": [5]})
    assert (game["b"]["fate"], game["b"]["legs"], game["a"]["crew"]["earned"]) == ("fell", hurt(1), 6)
    with refused("was destroyed"):
        game.fire("left", {})
    with refused("was destroyed"):
        game.fire("left", {}, unit="b", target="a")


def test_an_attack_waits_for_the_catastrophe_roll_before_any_of_it_lands():
    game = doomed_warhound()
    assert game.begin("attack", HEAD_SHOT, unit="a", weapon="right", target="b", range="short").name == "catastrophe"
    assert game["b"]["head"] == hurt(4, 2)
    game.do("answer", {"b/catastrophe": [9]}, entry=3)
    assert game["b"]["fate"] == "blown-up"


@pytest.mark.parametrize(
    ("answers", "alive"),
    [
        ({"catastrophe": [1]}, True),
        ({"catastrophe": [3], "escape": [1]}, False),
        ({"catastrophe": [3], "b/escape": [2]}, True),
    ],
)
def test_a_crew_outlives_its_titan_if_silenced_or_ejected(answers, alive):
    game = doomed_warhound(Crew(20, (Honour(name="Ejector Systems", list="upgrade", escape=2),)))
    game.fire("right", HEAD_SHOT | answers, range="short")
    game.do("end")
    assert game["b"]["crew"]["alive"] is alive


@pytest.mark.parametrize(
    ("hole", "die", "result"),
    [
        (3, 1, "Silenced"), (3, 4, "Laid Low"), (3, 9, "Magazine Detonation"),
        (4, 1, "Laid Low"), (4, 4, "Wild Fire"), (4, 7, "Magazine Detonation"),
        (6, 1, "Laid Low"), (6, 7, "Catastrophic Meltdown"), (6, 10, "Catastrophic Meltdown"),
    ],
)  # fmt: skip
@pytest.mark.checklist("T94", "C30")
def test_a_hot_reactor_worsens_the_catastrophe(hole, die, result, rules):
    outcome = duel(reaver(), reaver(), reactor=hole, rules=rules).do("catastrophe", {"catastrophe": [die]}, unit="b")
    assert outcome.lines[0].endswith(f"rolls {die}: {result}.")


@pytest.mark.checklist("T98", "C31")
def test_a_magazine_blast_has_the_strength_of_the_best_gun_even_if_disabled(rules):
    game = Game({"a": warlord()}, {"b": warhound(), "c": reaver()}, rules=rules)
    game.set("a", weapons={"right": "disabled"}).set("c", shields=0)
    answers = {"catastrophe": [8], "radius": [1], "caught": ["b", "c"], "b/hits": [3], "b/save": [2, 3, 4]}
    outcome = game.do("catastrophe", answers | {"c/hits": [2], "c/location": "legs", "c/armour": [3, 5]}, unit="a")
    assert (game["b"]["shields"], game["c"]["legs"]) == (2, hurt(3))
    assert game["a"]["fate"] == "blown-up"
    assert 'within 11"' in outcome.lines[1]


@pytest.mark.checklist("T99", "C32")
def test_a_meltdown_starts_a_chain_whose_kills_go_to_nobody(rules):
    game = Game({"a": reaver()}, {"b": warhound(), "c": warlord()}, rules=rules)
    game.set("a", reactor=6).set("b", legs=hurt(5, 3)).set("c", shields=0)
    answers = {
        "catastrophe": [7], "radius": [1], "caught": ["b"],
        "b/hits": [1], "b/location": "legs", "b/armour": [2], "b/catastrophe": [3], "b/stagger": [4], "b/caught": ["c"],
        "b/c/hits": [2], "b/c/location": "body", "b/c/armour": [6, 6],
    }  # fmt: skip
    game.do("catastrophe", answers, unit="a", by="c")
    assert (game["a"]["fate"], game["b"]["fate"], game["c"]["body"]) == ("meltdown", "fell", hurt(2))
    assert (game["a"]["crew"]["earned"], game["c"]["crew"]["earned"]) == (0, 8)


@pytest.mark.checklist("T96", "T100")
def test_a_staggering_titan_collides_and_its_fall_passes_shields_within_two_inches():
    game = duel(reaver(), warhound())
    answers = {"catastrophe": [2], "collides": "b", "b/hits": [1], "b/location": "legs", "b/armour": [2]}
    fall = {"caught": ["b"], "b/hits-2": [1], "b/close": "yes", "b/location-2": "body", "b/armour-2": [2]}
    game.do("catastrophe", answers | fall, unit="a")
    assert (game["b"]["legs"], game["b"]["body"], game["b"]["shields"]) == (hurt(1), hurt(1), 3)


@pytest.mark.checklist("T97", "C33")
def test_wild_fire_shoots_working_guns_at_five_up_even_at_a_friend(rules):
    game = Game({"a": reaver(), "c": warhound()}, {"b": reaver()}, rules=rules)
    game.set("a", weapons={"right": "disabled", "carapace": "disabled"})
    answers = {"left/target": "c", "left/range": "short", "left/hit": [4, 5, 3, 3, 2, 1], "left/save": [2, 6]}
    game.do("catastrophe", {"catastrophe": [5], **answers}, unit="a")
    assert (game["a"]["fate"], game["c"]["shields"]) == ("fell", 2)


@pytest.mark.checklist("T97")
def test_wild_fire_passes_over_disabled_guns():
    game = duel(reaver(), reaver()).set("a", weapons={"left": "disabled", "carapace": "disabled"})
    answers = {"right/target": "b", "right/range": "short", "right/cover": "0", "right/hit": [1, 1, 1]}
    outcome = game.do("catastrophe", {"catastrophe": [5], "caught": [], **answers}, unit="a", interactive="all")
    assert [line for line in outcome.lines if line.startswith("Wild Fire,")] == ["Wild Fire, Laser (right) at B."]
