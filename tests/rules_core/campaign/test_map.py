"""The land, the rule of borders, control by side, effects and the map's history."""

from random import Random

import pytest

from rules_core.campaign.armoury.events import EconomySet
from rules_core.campaign.armoury.prices import Economy
from rules_core.campaign.dashboard.progress import tables_by_round
from rules_core.campaign.events import Finished, Founded, Retracted, RoundOpened
from rules_core.campaign.fixtures.events import Paired
from rules_core.campaign.fixtures.result_events import Ruled
from rules_core.campaign.members.events import Joined, SideTaken
from rules_core.campaign.season import season_of
from rules_core.campaign.settings import Configured, Settings
from rules_core.campaign.territories import events as said
from rules_core.campaign.territories.chart import Chart
from rules_core.campaign.territories.history import changes_in, holders_after
from rules_core.campaign.territories.holdings import NOBODY, Holder
from rules_core.campaign.territories.land import regions
from rules_core.campaign.territories.map import Effects
from rules_core.campaign.territories.stakes import open_to
from rules_core.refusal import Refusal

ROAD = ("A", "B", "C", "D", "E")
NAMES = {1: "Ada", 2: "Bo", 3: "Cy", 4: "Di"}
BORDERING, BY_SIDES = said.MapRulesSet(bordering=True), said.MapRulesSet("sides")


def campaign(*events):
    """Five territories in a row. Ada and Cy are Us, and Bo and Di are Them."""
    opening = [
        Founded("titanicus-2018"),
        Configured(Settings(sides=("Us", "Them"), limits=(1000,))),
        *map(Joined, NAMES),
        *(SideTaken(member, "Us" if member % 2 else "Them") for member in NAMES),
        EconomySet(Economy(armoury=True, territories=True, map=ROAD)),
        said.MapPictured(100),
        *(said.TerritoryPlaced(name, 10 + 20 * place, 50) for place, name in enumerate(ROAD)),
    ]
    return checked(season_of(opening, {}), *events)


def checked(season, *events):
    for event in events:
        season.check(event)
        season = season.after(event)
    return season


def paired(season, teams=((1,), (2,))):
    return checked(season, Paired(season.schedule.round, teams, extra=True)), len(season.events) + 1


def won(season, stake, teams=((1,), (2,))):
    season, game = paired(season, teams)
    return checked(season, said.Staked(teams[0][0], game, stake), Ruled(game, "scores", scores=(5, 0))), game


def choices(season, member=1):
    season, game = paired(season)
    return "".join(open_to(season.territories, member, season.schedule.named(game), season.schedule.fixtures))


def neighbours(season):
    return season.territories.chart.layout(season.territories.names).neighbours


@pytest.mark.parametrize(("seed", "count"), [(0, 1), (0, 10), (7, 23), (999_999, 48)])
def test_every_region_of_a_drawn_land_has_an_outline_and_can_be_reached(seed, count):
    names = [str(number) for number in range(count)]
    layout = Chart(seed).renamed(names, {}).layout(names)
    reached = names[:1]
    for name in reached:
        reached += [other for other in layout.neighbours[name] if other not in reached]
        assert all(name in layout.neighbours[other] for other in layout.neighbours[name])
    assert len(reached) == len(set(layout.spots.values())) == count
    assert all(layout.outlines.values())


def test_territories_placed_on_one_spot_of_sea_each_get_a_region():
    season = campaign(said.MapDrawn(3), *(said.TerritoryPlaced(name, 0, 0) for name in ROAD))
    assert all(season.territories.chart.layout(ROAD).outlines.values())


def test_adding_or_removing_a_territory_moves_no_other():
    before = campaign(said.MapDrawn(3))
    after = checked(before, said.TerritoryRemoved("B"), EconomySet(Economy(territories=True, map=(*"ACDE", "F")), {}))
    was, now = (each.territories.chart.spots(each.territories.names) for each in (before, after))
    assert [now[name] for name in "ACDE"] == [was[name] for name in "ACDE"]


def test_neighbours_on_a_picture_are_suggested_and_can_be_changed():
    assert neighbours(campaign())["B"] == ["A", "C"]
    changed = neighbours(campaign(said.NeighboursSet("B", ("A", "E"))))
    assert (changed["B"], changed["C"], changed["E"]) == (["A", "E"], ["D"], ["B", "D"])


@pytest.mark.parametrize(
    ("holders", "expected"),
    [
        ({"A": 1, "E": 2}, "B"),
        ({"B": 1, "C": 2}, "ABC"),  # B may be put up too, since Bo borders it.
        ({"A": 1, "B": 3, "E": 2}, "C"),  # Walled in, so the nearest beyond the wall.
        ({"E": 2}, "ABCD"),  # With no land, any that is unclaimed.
        ({"A": 3, "B": 3, "C": 3, "D": 3, "E": 2}, "E"),
        ({"A": 1, "B": 3, "C": 3, "D": 3, "E": 3}, "A"),
    ],
)
def test_a_stake_borders_what_the_attacker_holds_or_is_the_next_best(holders, expected):
    assert choices(campaign(BORDERING, *(said.Ceded(*each) for each in holders.items()))) == expected


def test_the_rule_of_borders_never_leaves_nothing_to_stake():
    dice = Random(1)
    for _ in range(60):
        season = campaign(*(said.Ceded(name, dice.choice((None, 1, 2, 3, 3))) for name in ROAD))
        season = checked(season, said.NeighboursSet(dice.choice(ROAD), ()))
        assert bool(choices(checked(season, BORDERING))) == bool(choices(season))


def test_a_stake_out_of_reach_is_refused_with_those_in_reach():
    season, game = paired(campaign(said.MapRulesSet("sides", bordering=True), said.Ceded("A", 3)))
    with pytest.raises(Refusal, match=r"D is out of reach.*Choose “?B"):
        season.check(said.Staked(1, game, "D"))


def test_a_teams_win_goes_to_its_side_which_keeps_it_if_they_defect_or_it_is_renamed():
    season, _ = won(campaign(BY_SIDES, said.CededToSide("C", "Them")), "C", ((1, 3), (2, 4)))
    land = checked(season, SideTaken(1, "Them"), SideTaken(3, "Them")).territories
    assert [name for name in land.names if land.side_of(land.holder(name)) == "Us"] == ["C"]
    assert checked(season, Configured(Settings(sides=("We", "Them")))).territories.holder("C") == Holder(side="We")
    assert checked(season, Configured(Settings(sides=("Them",)))).territories.holder("C") == NOBODY


def test_a_sides_territory_pays_each_of_its_players():
    season = campaign(BY_SIDES, said.Ceded("A", 1), said.EffectsSet("A", Effects(income=35)), RoundOpened(2))
    assert [season.armoury.balance(member) for member in NAMES] == [235, 200, 235, 200]


def test_league_points_are_paid_for_each_round_that_closes_with_the_territory_held():
    season = campaign(said.Ceded("A", 1), said.EffectsSet("A", Effects(points=2)), RoundOpened(2), said.Ceded("A", 2))
    season = checked(season, RoundOpened(3), Finished())
    tables = list(tables_by_round(season, NAMES))
    points = [{place.player: place.tally.points for place in table if place.tally.points} for table in tables]
    assert points == [{1: 2}, {1: 2, 2: 2}, {1: 2, 2: 4}]
    assert tables == [season.standings(NAMES, after_round=number) for number in (1, 2, 3)]


def test_extra_points_go_to_whoever_held_the_territory_as_the_battle_was_fought():
    season, game = won(campaign(said.Ceded("A", 2), said.EffectsSet("A", Effects(limit=100))), "A")
    fought = season.schedule.named(game).paired
    assert [season.limit_for(member, fought) for member in (1, 2)] == [1000, 1100]
    assert [season.limit_for(member, None) for member in (1, 2)] == [1100, 1000]


def test_a_late_correction_and_a_new_name_reach_every_earlier_round():
    season, game = won(campaign(said.Ceded("A", 1)), "B")
    season = checked(season, RoundOpened(2), RoundOpened(3), said.TerritoryRenamed("B", "Bastion"))
    season = checked(season, Ruled(game, "scores", scores=(0, 5)))
    held = [holders_after(season.territories, number) for number in (0, 1, 3)]
    assert [(each["A"].member, each["Bastion"].member) for each in held] == [(1, None), (1, 2), (1, 2)]
    assert changes_in(season.territories, 1) == [("Bastion", NOBODY, Holder(2), game)]
    assert season.armoury.settings.map == ("A", "Bastion", "C", "D", "E")


@pytest.mark.parametrize(
    ("events", "code"),
    [
        ([said.TerritoryRenamed("A", "b")], "bad_map"),
        ([said.TerritoryPlaced("a", 1, 1)], "bad_map"),
        ([said.TerritoryPlaced(str(number), 1, 1) for number in range(44)], "bad_map"),
        ([said.TerritoryRemoved(name) for name in ROAD], "bad_map"),
        ([said.NeighboursSet("A", ("Z",))], "unknown_territory"),
        ([said.MapDrawn(1), said.NeighboursSet("A", ())], "drawn_borders"),
        ([said.CededToSide("A", "Us")], "held_by_players"),
        ([BY_SIDES, said.CededToSide("A", "Orks")], "unknown_side"),
        ([said.TerritoryRenamed("A", "Z"), Retracted((18,))], "not_retractable"),
    ],
)
def test_a_change_that_would_spoil_the_map_is_refused(events, code):
    with pytest.raises(Refusal) as refused:
        campaign(*events)
    assert refused.value.code == code


def test_a_map_with_no_territories_is_still_land():
    empty = regions(7, ())
    assert empty.coast.startswith("M")
    assert (empty.outlines, empty.borders) == ((), frozenset())
