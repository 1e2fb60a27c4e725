"""The clans, the Warden and the Eldar and Chaos scouts, in play."""

from random import Random

import pytest

from rules_core.battle_files.files import read_battle, write_battle
from rules_core.engine.summary import summarise
from rules_core.titan_legions.ruleset import TITAN_LEGIONS
from tests.rules_core.blind_play import an_entry, played
from tests.rules_core.titan_legions.battle.shipped import battle, do, models, on_page, said, veteran

FORCES = TITAN_LEGIONS.forces


def asked(log, *entries):
    return log.play(*entries).state.pending.question


def test_every_shipped_datacard_has_a_weapon_or_a_mount_for_one():
    assert [card.name for card in FORCES.catalogue.datacards.all if not card.mounts] == []


@pytest.mark.parametrize(("mount", "dice"), [("boyz", 15), ("nobz", 6), ("battlewagon", 6)])
def test_each_kind_of_stand_in_a_clan_fires_its_own_weapon(mount, dice):
    assert asked(battle(a="Evil Sunz Clan", b="Reaver"), do("attack", "a", weapon=mount, target="b")).count == dice


def test_only_the_armoured_stands_of_a_clan_save():
    replies = ("nobz/hits", 0), ("battlewagon/hits", 2), ("battlewagon/save", [4, 3])
    assert models(on_page(battle(a="Reaver", b="Evil Sunz Clan"), "b", "Take hits", *replies, hits=3)) == 22


def test_no_loss_is_told_until_the_hits_are_shared_among_a_clans_stands():
    log = battle(a="Reaver", b="Evil Sunz Clan").play(do("hit", "b", hits=3, interactive="brief"))
    assert "Nobz" in log.state.pending.question.text
    assert "model" not in " ".join((log.outcomes[-1].summary, *log.outcomes[-1].lines))


def test_a_clans_stand_fights_with_its_own_caf():
    replies = ("a/stand", "nobz"), ("fight", [1, 1]), ("defence", [1, 1])
    log = on_page(battle(a="Bad Moon Clan", b="Gretchin Mob"), "a", "Fight in close combat", *replies, target="b")
    assert "(+4 CAF): 6" in said(log)


def test_a_force_that_gives_a_clan_its_own_strength_has_only_boyz():
    (clan,) = FORCES.muster({"cards": [{"id": "c", "card": "Goff Clan", "values": {"models": 8, "break_point": 4}}]})
    assert (clan.figures.stands, list(clan.figures.weapons)) == ((), ["boyz"])


@pytest.mark.parametrize(
    ("card", "order", "needs"),
    [("Revenants", "advance", 6), ("Questors", "advance", 6), ("Questors", "charge", 7), ("Subjugators", "charge", 6)],
)
def test_scouts_are_harder_to_hit(card, order, needs):
    log = battle(a=veteran("Reaver", left="Gatling Blaster"), b=card).play(do("order", "b", order=order))
    assert f"{needs}+" in asked(log, do("attack", "a", weapon="left", target="b")).text


def test_a_direct_barrage_scatters_for_a_glamour_and_ignores_a_revenants_speed():
    log = battle(a=veteran("Reaver", left="Multiple Rocket Launcher"), b="Questors", c="Revenants")
    assert asked(log, do("attack", "a", weapon="left", target="b")).name == "scatter"
    assert asked(log, do("attack", "a", {"scatter": "hit"}, weapon="left", target="b")).text.endswith("3+")
    assert asked(log, do("attack", "a", weapon="left", target="c")).text.endswith("3+")


@pytest.mark.parametrize(("order", "dice"), [("first-fire", 2), ("advance", 1)])
def test_a_psi_lance_has_two_dice_on_first_fire(order, dice):
    log = battle(a="Subjugators", b="Reaver").play(do("order", "a", order=order))
    assert asked(log, do("attack", "a", weapon="lance", target="b")).count == dice


def test_a_pulse_laser_scores_d3_hits_and_its_twin_keeps_to_the_same_mode():
    log = battle(a="Revenants", b="Reaver")
    log = log.play(do("attack", "a", {"hit": [3], "pulses": [3]}, weapon="left", shot="pulse", target="b"))
    assert log.state.units["b"].tracks["shields"] == 1
    log = log.play(do("attack", "a", {"hit": [1]}, weapon="right", shot="barrage", target="b"))
    assert "one mode" in log.outcomes[-1].warnings[0]


@pytest.mark.parametrize(
    ("card", "arc", "replies", "struck"),
    [
        ("Imperator", "rear", [("chart", [16])], "reactor. Imperator, save of 4+"),
        ("Great Gargant", "side", [("chart", 18)], "Great Gargant, save of 4+"),
        ("Mega-Gargant", "front", [("chart", [8]), ("location", "krooz")], "Krooz Missulls. Mega-Gargant, save of 5+"),
    ],
)
def test_a_card_that_uses_its_chart_rolls_for_the_location_and_knows_the_save(card, arc, replies, struck):
    log = battle(a="Reaver", b={"card": card, "values": {"use_chart": True, "shields": 0, "shield_die": 0}})
    log = on_page(log, "b", "Take hits", *replies, arc=arc)
    assert struck in f"{said(log)} {log.state.pending.question.text}"


def test_a_chart_is_not_used_unless_the_card_says_so():
    assert battle(a="Imperator", b="Reaver").state.units["a"].figures.chart is None


@pytest.mark.parametrize(("allies", "warned"), [(1, False), (2, True)])
def test_a_battlegroup_is_warned_of_more_than_a_quarter_in_allies(allies, warned):
    guard = {"card": "Guard", "values": {"points": 300, "vp": 3, "kind": "company", "colours": ["blue"]}}
    cards = [{"id": "r", "card": "Reaver Battlegroup"}, *({"id": f"g{n}", **guard} for n in range(allies))]
    report = FORCES.check({"cards": cards})
    assert (report.legal, "needs 75%" in repr(report)) == (True, warned)


@pytest.mark.parametrize("seed", range(3))
def test_they_fight_a_random_battle_that_reads_back_from_its_file(seed):
    red = {"a": "Revenants", "a2": "Warden Detachment", "a3": "Snakebite Clan", "a4": "Gretchin Mob"}
    log, random = battle(**red, b="Questors", c="Subjugators", d="Blood Axe Clan", e="Goff Clan"), Random(seed)
    for _ in range(50):
        if entry := an_entry(log, random):
            log = played(log, entry, random)
    assert len(log.records) > 30
    assert summarise(read_battle(write_battle(log))) == summarise(log)
