"""Exact odds, against sums done on paper, against the search with no short cuts, and against rolled dice."""

import dataclasses
from functools import partial
from random import Random

import pytest
from msgspec.structs import replace

from benchmarks.samples.firings import firings
from rules_core.boons import Boon
from rules_core.dice import Oracle
from rules_core.odds import explorer
from rules_core.odds.exact import odds_of, odds_table
from rules_core.odds.words import percent
from rules_core.titanicus.catalogue.loader import shipped_catalogue
from tests.rules_core.odds.simulation import disagreements, simulate
from tests.rules_core.titanicus.battle.support import LASER, duel, gun, hurt, reaver, refused, warhound, warlord


def attack(weapon="left", **facts):
    return {"type": "attack", "unit": "a", "weapon": weapon, "target": "b", "range": "short", **facts}


def armed(dice, strength, *traits, **tracks):
    return duel(reaver(left=gun("Gun", dice, strength, (12, 24), (0, 0), *traits)), warhound(), **tracks).log


def with_boon(log, boon):
    unit = log.state.units["a"]
    units = log.state.units | {"a": replace(unit, card=replace(unit.card, boons=(boon,)))}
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


@pytest.mark.parametrize("traits", [("ordnance", "rending"), ("rapid",), ("maximal-fire",), ("fusion",)])
@pytest.mark.parametrize(
    "tracks", [{"shields": 2}, {"shields": 0, "body": hurt(3, 2), "weapons": {"left": "disabled"}}]
)
def test_the_short_cuts_change_nothing(monkeypatch, traits, tracks):
    log = armed(2, 7, *traits, **tracks)
    entry = attack(options=["voids-to-full", *{"maximal-fire"}.intersection(traits)])
    quick = odds_of(log, entry)
    for short_cut in ("merge", "tally", "lowest_first"):
        monkeypatch.setattr(explorer.Explorer, short_cut, getattr(Oracle, short_cut))

    slow = odds_of(log, entry)

    for figure in ("damage", "destroyed", "critical", "weapon_disabled", "shields_collapse", "mean_heat"):
        assert getattr(quick, figure) == pytest.approx(getattr(slow, figure), abs=1e-9)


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
        rows = odds_table(duel(reaver(left=LASER), warhound(), **tracks).log, attack())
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


def test_a_search_that_would_not_end_is_refused(monkeypatch):
    monkeypatch.setattr(explorer, "MOST_PLAYS", 5)

    with refused("too many ways"):
        odds_of(armed(6, 8), attack())


def test_rounding_never_hides_a_chance():
    assert [*map(percent, (0, 0.001, 0.5, 0.999, 1))] == ["0%", "<1%", "50%", ">99%", "100%"]
