"""Exact odds, against sums done on paper, against the search with no short cuts, and against rolled dice."""

import dataclasses
from functools import partial
from random import Random

import pytest
from msgspec.structs import replace

from benchmarks.samples.firings import REAVER, firings
from benchmarks.samples.forces import avenger_banner
from rules_core.boons import Boon
from rules_core.dice import Oracle
from rules_core.engine.log import Log
from rules_core.odds import budget, explorer
from rules_core.odds.counts import Counts, use_up
from rules_core.odds.exact import odds_of, odds_table
from rules_core.odds.shapes import Odds
from rules_core.odds.words import percent
from rules_core.titanicus.catalogue.loader import shipped_catalogue
from rules_core.titanicus.figures import Trait
from rules_core.titanicus.ruleset import TITANICUS
from tests.rules_core.odds.simulation import disagreements, simulate
from tests.rules_core.titanicus.battle.support import LASER, duel, gun, hurt, reaver, refused, warhound, warlord


def attack(weapon="left", **facts):
    return {"type": "attack", "unit": "a", "weapon": weapon, "target": "b", "range": "short", **facts}


def armed(dice, strength, *traits, **tracks):
    return duel(reaver(left=gun("Gun", dice, strength, (12, 24), (0, 0), *traits)), warhound(), **tracks).log


def with_boon(log, *boons):
    unit = log.state.units["a"]
    units = log.state.units | {"a": replace(unit, card=replace(unit.card, boons=boons))}
    return dataclasses.replace(log, state=replace(log.state, units=units))


def test_the_last_shield_falls_to_any_hit_that_is_not_saved():
    odds = odds_of(armed(3, 8, shields=1), attack())

    assert odds.shields_collapse == pytest.approx(1 - (1 - 2 / 3 * 1 / 2) ** 3)
    assert (odds.mean_damage, odds.destroyed) == (0, 0)


def test_voids_to_full_rolls_the_ones_again():
    odds = odds_of(armed(1, 8, shields=1), attack(options=["voids-to-full"]))

    assert odds.shields_collapse == pytest.approx(2 / 3 * (2 / 6 + 1 / 6 * 1 / 2))


def test_shields_that_are_down_cannot_collapse_and_damage_follows_the_armour_table():
    # Aimed, it hits on 5+. Strength 8 on the body: 2-3 is Direct, 4-5 Devastating and 6 Critical.
    odds = odds_of(armed(1, 8, shields=0), attack(aim="body"))

    assert odds.shields_collapse == 0
    assert odds.damage == pytest.approx((1 - 5 / 18, 2 / 18, 3 / 18))
    assert odds.mean_damage == pytest.approx(8 / 18)
    assert odds.critical == pytest.approx(1 / 18)


def test_destroyed_means_reaching_catastrophic_damage():
    odds = odds_of(armed(1, 8, shields=0, legs=hurt(5, 3)), attack(aim="legs"))

    assert odds.destroyed == pytest.approx(1 / 3 * 5 / 6)


def test_the_attackers_own_catastrophe_is_no_kill():
    game = duel(warlord(), warhound()).set("a", reactor=7, body=hurt(7, 3))

    assert odds_of(game.log, attack("right", options=["maximal-fire"])).destroyed == 0


@pytest.mark.parametrize(
    ("boon", "hits"),
    [
        (Boon(name="Keen", on="hit", reroll="ones"), 2 / 3 * 7 / 6),
        (Boon(name="Keen", on="hit", reroll="failed"), 8 / 9),
        (Boon(name="Keen", on="hit", reroll="failed", uses=1), 2 / 3),
        (Boon(name="Keen", on="hit", amount=1), 5 / 6),
    ],
)
def test_modifiers_and_free_rerolls_count_but_limited_ones_are_kept(boon, hits):
    assert odds_of(with_boon(armed(1, 8, shields=1), boon), attack()).shields_collapse == pytest.approx(hits / 2)


def check_short_cuts(monkeypatch, log, entry):
    quick = odds_of(log, entry)
    for short_cut in ("merge", "tally", "lowest_first"):
        monkeypatch.setattr(explorer.Explorer, short_cut, getattr(Oracle, short_cut))

    slow = odds_of(log, entry)

    assert slow.damaged or slow.mean_shields_lost
    for figure in set(Odds.__struct_fields__) - {"attack", "left_out"}:
        assert getattr(quick, figure) == pytest.approx(getattr(slow, figure), abs=1e-9), figure


@pytest.mark.parametrize("traits", [("ordnance", "rending"), ("rapid",), ("maximal-fire",), ("fusion",), ("warp",)])
@pytest.mark.parametrize(
    "tracks", [{"shields": 2}, {"shields": 0, "body": hurt(3, 2), "weapons": {"left": "disabled"}}]
)
def test_the_short_cuts_change_nothing(monkeypatch, traits, tracks):
    entry = attack(options=["voids-to-full", *{"maximal-fire"}.intersection(traits)])

    check_short_cuts(monkeypatch, armed(2, 7, *traits, **tracks), entry)


@pytest.mark.parametrize("shields", [0, 2])
def test_the_short_cuts_add_up_two_guns_that_see_differently(monkeypatch, shields):
    log = armed(2, 7, "paired", "rapid", Trait("voidbreaker", 1), shields=shields)

    check_short_cuts(monkeypatch, log, attack(cover=0, other_cover=25))


@pytest.mark.parametrize(
    "boons",
    [
        [Boon(name="Keen", on="hit", reroll="failed")],
        [Boon(name="Keen", on="hit", reroll="ones"), Boon(name="Keener", on="hit", reroll="ones and twos")],
        [Boon(name="Keen", on="hit", reroll="ones and twos"), Boon(name="Steady", on="hit", amount=1)],
    ],
    ids=["each die alone", "one die picks the boon", "a miss has hits rolled again"],
)
def test_the_short_cuts_allow_for_rerolls(monkeypatch, boons):
    check_short_cuts(monkeypatch, with_boon(armed(2, 8, "rapid", shields=3), *boons), attack())


def test_the_short_cuts_allow_for_a_rule_that_counts_the_hits(monkeypatch):
    log = armed(3, 8, shields=0, reactor=5, body=hurt(5, 2))
    scorching = Boon(name="Scorching", on="target heat", when=("three hits",), amount=1)

    check_short_cuts(monkeypatch, with_boon(log, scorching), attack(aim="legs"))


def banner(kind, pattern, knights):
    return {"banners": [{"id": "b", "class": kind, "knights": [{"pattern": pattern}] * knights}]}


def knights_against(force, target, *entries):
    sides = [{"id": "red", "force": force}, {"id": "blue", "force": target}]
    return Log.start(TITANICUS, {"type": "start", "ruleset": TITANICUS.id, "sides": sides}).play(*entries)


A_REAVER = {"reinforcements": [{"id": "b", "class": "Reaver", "weapons": REAVER}]}
SHIELDS_DOWN = {"type": "adjust", "unit": "b", "set": {"shields": 0}}
AVENGERS = attack("Avenger Gatling Cannon", unit="knights", arc="rear")


@pytest.mark.parametrize(
    ("target", "facts"),
    [
        (banner("Armiger", "Helverin", 3), {}),
        (banner("Serperos", "Storm Laser Array", 2), {}),  # Its shields wear out as it fails saves.
        (A_REAVER, {"knights_close": 1}),  # One pool meets the shields, and the other passes them.
    ],
)
def test_the_short_cuts_hold_for_banners(monkeypatch, target, facts):
    thermal = {"banners": [{"id": "a", "class": "Questoris", "knights": [{"pattern": "Errant"}] * 3}]}

    check_short_cuts(monkeypatch, knights_against(thermal, target), attack("Thermal Cannon", **facts))


@pytest.mark.parametrize(
    ("target", "entries", "facts"),
    [
        (A_REAVER, [SHIELDS_DOWN], {"cover": 50}),
        (A_REAVER, [SHIELDS_DOWN], {"knights_close": 3, "aim": "legs"}),
        (banner("Questoris", "Errant", 6), [], {}),
    ],
)
def test_ninety_six_dice_agree_with_rolled_dice(target, entries, facts):
    log, entry = knights_against(avenger_banner(), target, *entries), AVENGERS | facts

    rolled = simulate(log, entry, partial(Random(5).randint, 1), 300)

    assert rolled.damaged
    assert not [*disagreements(odds_of(log, entry), rolled, 300)]


def test_every_weapon_in_the_catalogue_agrees_with_rolled_dice():
    roll, fired = partial(Random(5).randint, 1), set()
    for firing in firings(scenes=["shields down"]):
        if "options" not in firing.entry:
            exact, rolled = odds_of(firing.log, firing.entry), simulate(firing.log, firing.entry, roll, 100)
            assert not [*disagreements(exact, rolled, 100)], firing.name
            assert sum(exact.damage) == pytest.approx(1)
            fired.add(firing.weapon)

    catalogue = shipped_catalogue()
    assert fired == {card.name for card in (*catalogue.weapons, *catalogue.knight_weapons) if card.dice}


def test_the_comparison_notices_odds_that_are_wrong():
    log = armed(3, 8, shields=1)
    rolled = simulate(log, attack(), partial(Random(5).randint, 1), 500)

    assert [*disagreements(odds_of(log, attack(cover=25)), rolled, 500)]


def test_the_table_has_aims_only_where_the_rules_allow_them():
    def ways(**tracks):
        rows = odds_table(duel(reaver(left=LASER), warhound(), **tracks).log, attack()).rows
        return {row.way for row in rows if row.entry["weapon"] == "left"}

    assert ways() == {"No aim", "Shieldbane"}
    assert {"At head", "At body", "At legs", "At left weapon"} < ways(shields=0)


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ({"type": "end"}, "Only an attack has odds"),
        (attack(answers={"hit": [6]}), "Leave out its “answers”"),
        (attack(aim="head"), "No Targeted Attack"),
        (attack(target="nobody"), "no unit “nobody”"),
    ],
)
def test_what_has_no_odds_is_refused(entry, words):
    with refused(words):
        odds_of(armed(1, 8), entry)


def test_the_largest_banners_whole_table_takes_under_half_of_the_budget(monkeypatch):
    monkeypatch.setattr(budget, "MOST_STEPS", budget.MOST_STEPS // 2)

    table = odds_table(knights_against(avenger_banner(), A_REAVER, SHIELDS_DOWN), AVENGERS)

    assert (len(table.rows), table.uncounted) == (14, [])


def test_a_thousand_dice_at_shields_are_counted():
    odds = odds_of(armed(1000, 8, "rapid", shields=2), attack())

    assert (odds.shields_collapse, odds.mean_shields_lost) == (1, 2)


@pytest.mark.parametrize("traits", [(), ("blast",), ("warp",), ("maximal-fire",)])
def test_a_search_that_would_not_end_is_refused(monkeypatch, traits):
    monkeypatch.setattr(budget, "MOST_STEPS", 300_000)

    with refused("too many ways to count in 300,000 steps"):
        odds_of(armed(1000, 8, *traits, shields=0), attack(options=[*{"maximal-fire"}.intersection(traits)]))


def test_a_table_has_one_budget_and_names_the_rows_that_it_leaves_out(monkeypatch):
    monkeypatch.setattr(budget, "MOST_STEPS", 300_000)
    spend, spent = budget.Budget.spend, []
    monkeypatch.setattr(budget.Budget, "spend", lambda self, steps: (spend(self, steps), spent.append(steps)))

    table = odds_table(armed(1000, 8, "blast", shields=2), attack())

    assert sum(spent) <= 300_000
    assert ("left", "No aim") in [(choice.entry["weapon"], choice.way) for choice in table.uncounted]
    assert "right" in {row.entry["weapon"] for row in table.rows}


def test_a_count_that_has_sized_a_roll_cannot_be_read_afterwards():
    hits = Counts(lambda ways: ways[0][0], budget.Budget()).total(use_up(3), (0.5, 0.5))
    use_up(hits)

    assert hits < 4
    with pytest.raises(AssertionError, match="Read it before"):
        int(hits)


def test_rounding_never_hides_a_chance():
    assert [*map(percent, (0, 0.001, 0.5, 0.999, 1))] == ["0%", "<1%", "50%", ">99%", "100%"]
