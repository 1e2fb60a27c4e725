"""Missions and tertiary objectives on either side of their thresholds."""

import pytest
from msgspec.structs import replace

from rules_core.engine.log import Log
from rules_core.titanicus.battle.scoring import missions
from rules_core.titanicus.battle.scoring.tertiary import OBJECTIVES, SideView
from rules_core.titanicus.ruleset import TITANICUS
from tests.battles.support import REAVER, force, start, titan
from tests.rules_core.titanicus.battle.attack.test_banner_combat import banner
from tests.rules_core.titanicus.battle.support import Game, duel, hurt, reaver, warhound, warlord


def points(name, game, *marked):
    return OBJECTIVES[name](SideView(game.log.state, "red", marked))


def destroyed(target):
    game = duel(reaver(), target)
    game.do("destroyed", unit="b", fate="fell")
    return game


@pytest.mark.checklist("T144")
def test_the_underdogs_line_gives_both_totals_and_equal_forces_have_none():
    assert missions.score(duel(reaver(), reaver()).log.state) == ()
    (line,) = missions.score(duel(reaver(), warlord()).log.state)
    assert (line.side, line.points, line.why) == ("red", 2, "The smaller force, Scale 8 against 10")


@pytest.mark.checklist("T139")
def test_only_the_side_with_more_than_three_titans_is_warned():
    opening = start()
    for side, count in zip(opening["sides"], (3, 4), strict=True):
        titans = [titan(f"{side['id']}{number}", "Reaver", REAVER) for number in range(count)]
        side["force"] = force(side["id"].title(), "loyalist", *titans)
    warnings = Log.start(TITANICUS, opening).outcomes[0].warnings
    assert [each for each in warnings if "a side" in each] == [
        "Blue has 4 Titans; Titanic Clash is for up to 3 a side."
    ]


@pytest.mark.parametrize(("size", "scored"), [(2499, 5), (2500, 10)])
def test_no_prisoners_doubles_at_2500_points(size, scored):
    state = destroyed(reaver()).log.state
    sides = tuple(replace(side, points=size) for side in state.setup.sides)
    assert (
        OBJECTIVES["No Prisoners"](SideView(replace(state, setup=replace(state.setup, sides=sides)), "red", ()))
        == scored
    )


@pytest.mark.parametrize(("scale", "scored"), [(9, -10), (10, 10)])
def test_a_dark_pledge_needs_scale_10(scale, scored):
    assert points("Dark Pledge", destroyed(replace(warlord(), scale=scale)), "b") == scored


@pytest.mark.parametrize(("seniores", "scored"), [(True, 3), (False, 0)])
def test_decapitating_strike_rounds_down_and_needs_the_seniores(seniores, scored):
    assert points("Decapitating Strike", destroyed(replace(warhound(), scale=7, seniores=seniores))) == scored


@pytest.mark.parametrize(("wounded", "scored"), [("a", 3), ("mate", 0)])
def test_penance_counts_critical_damage_on_the_seniores_alone(wounded, scored):
    game = Game({"a": replace(reaver(), seniores=True), "mate": reaver()}, {"b": reaver()})
    assert points("Penance", game.set(wounded, legs=hurt(0, 1))) == scored


@pytest.mark.parametrize(("knights", "scored"), [(2, 0), (1, 1)])
def test_vengeance_needs_a_banner_under_half_strength(knights, scored):
    game = duel(reaver(), banner(*["cannon"] * 4), rules="advanced", knights=knights)
    assert points("Vengeance", game, "b") == scored
