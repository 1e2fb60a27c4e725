import pytest

from rules_core.titanicus.figures import BannerFigures, IonRow, Knight
from tests.rules_core.titanicus.battle.support import GATLING, Game, hurt, reaver, refused, warhound

BANNER = BannerFigures(
    chassis="Questoris", scale=3, command=6, ballistic_skill=4, weapon_skill=3, speed=10,
    direct=9, devastating=13, critical=16, structure=3,
    ion_shields=(IonRow(1, (4, 5, 6, 0, 0)), IonRow(2, (3, 4, 5, 6, 0)), IonRow(5, (2, 3, 4, 5, 6))),
    knights=(Knight("Scion", ("gun",)),) * 3, weapons={"gun": GATLING},
)  # fmt: skip


@pytest.fixture
def game():
    return Game({"a": reaver()}, {"b": BANNER, "c": warhound()})


def markers(game):
    return game["b"]["knights"], game["b"]["damage"], game["b"]["shaken"]


@pytest.mark.parametrize(("lost", "more", "after"), [(1, 2, (3, 3)), (3, 1, (2, 0)), (2, 2, (2, 0))])
def test_damage_that_the_track_cannot_take_kills_one_knight_and_resets_it(game, lost, more, after):
    game.set("b", damage=lost).do("adjust", unit="b", change={"damage": more})
    assert markers(game) == (*after, False)


def test_a_lost_knight_resets_the_track_unless_the_entry_sets_both(game):
    assert markers(game.set("b", damage=2).set("b", knights=2)) == (2, 0, False)
    assert markers(game.set("b", knights=1, damage=1, shaken=True)) == (1, 1, True)


def test_the_last_knight_earns_its_killer_experience_but_no_points_in_a_titanic_clash(game):
    score = game.summary.score
    game.do("adjust", unit="b", set={"knights": 0}, by="a")
    assert game["b"]["destroyed"]
    assert game["a"]["crew"]["earned"] == BANNER.scale
    assert game.summary.score == score == {"red": 0, "blue": 2}
    with refused("was destroyed"):
        game.set("b", knights=1)


def test_a_banner_can_be_credited_with_harm_to_a_titan(game):
    game.do("adjust", unit="a", set={"body": hurt(2)}, by="b")
    game.do("destroyed", unit="a", by="b", fate="fell")
    assert game.summary.score["blue"] == 2 + 16


def test_the_terminal_s_buttons_move_its_markers(game):
    terminal = game.terminal("b")
    for button in (*(gauge.worse for gauge in terminal.gauges), terminal.switches[-1].button):
        game.log = game.log.play(button.sends)
    assert markers(game) == (2, 1, True)
    assert ("Speed", '7"') in game.terminal("b").facts


def test_the_ion_table_leaves_out_rows_for_more_knights_than_the_banner_has(game):
    assert game.terminal("b").gauges[0].legend[1:3] == (
        "With 2 or more: 3+ / 4+ / 5+ / 6+ / -",
        "With 1 or more: 4+ / 5+ / 6+ / - / -",
    )


def test_titans_fight_on_beside_a_banner_which_sits_out_damage_control(game):
    game.do("phase", round=1, phase="damage-control")
    for titan in "ac":
        game.do("repair", {"repair": [1] * (3 if titan == "a" else 2)}, unit=titan, spend=[])
    assert not game.do("phase", round=1, phase="combat").warnings
    assert game.do("activate", unit="b").summary.startswith("B is activated")
    target = game.terminal("a").switches[0].form.fields[0]
    assert [option.value for option in target.options] == ["b", "c"]
    game.fire("right", {"hit": [1, 1, 1]}, target="c")
    game.do("phase", round=1, phase="end")


@pytest.mark.parametrize(
    ("given", "words"),
    [({"shields": 1}, "Use knights, damage or shaken"), ({"knights": 4}, "0 to 3"), ({"shaken": "yes"}, "true or")],
)
def test_a_marker_that_cannot_be_is_refused(game, given, words):
    with refused(words):
        game.set("b", **given)
