"""Battlefield assets and infantry."""

from random import Random

import pytest

from rules_core.battle_files.files import read_battle, write_battle
from rules_core.engine.corrections import strike_out
from rules_core.engine.result import result_of
from rules_core.odds.exact import odds_of
from rules_core.refusal import Refusal
from rules_core.report.report import report_of
from rules_core.titanicus.catalogue.loader import shipped_catalogue
from rules_core.titanicus.catalogue.play_checks import play_flaws
from tests.rules_core.titanicus.battle.random_play import ASSETS, a_battle, an_entry, played
from tests.rules_core.titanicus.battle.stratagems.support import Table
from tests.rules_core.titanicus.battle.stratagems.test_playing import started, with_club_cards
from tests.rules_core.titanicus.battle.support import INFERNO, RULES, VOLCANO, reaver, refused

BATTERY, BASTION = "asset-red-macro-cannon-battery", "asset-red-command-bastion"
GUARD, HUNTER = "asset-red-titan-guard-infantry", "asset-red-titan-hunter-infantry-1"
GENERATOR = "asset-red-plasma-generator"


def with_a_battery(**swaps):
    return Table(**swaps).play("Macro Cannon Battery")


def due(table):
    return [form.label for form in RULES.lead(table.log.state).forms if form.entry["type"] == "attack"]


def gone(table, asset=BATTERY):
    return table.summary.assets[asset]["destroyed"]


@pytest.mark.parametrize(
    ("card", "dice", "short", "long", "strength"),
    [
        ("Apocalypse Missile Strongpoint", 5, "4+", "3+", 4),
        ("Macro Cannon Battery", 2, "4+", "5+", 10),
        ("Titan Hunter Infantry", 4, "4+", "5+", 5),
        ("Titan Guard Infantry", 6, "3+", "4+", 4),
    ],
)
def test_a_shooter_fires_by_the_figures_on_its_card(card, dice, short, long, strength):
    table = Table().set("b", shields=0).play(card)
    asset = next(iter(table.summary.assets))
    near, far = (table.shot(asset, weapon="gun", range=band) for band in ("short", "long"))
    armour = table.shot(asset, weapon="gun", answers={"hit": [6] * dice, "location": "body"})
    assert (near.count, near.needs, far.needs) == (dice, short, long)
    assert f"Strength {strength}" in armour.text


def test_a_strongpoint_fires_indirectly_and_a_macro_cannon_is_ordnance():
    table = with_a_battery().play("Apocalypse Missile Strongpoint").set("b", shields=0)
    assert table.shot("asset-red-apocalypse-missile-strongpoint", weapon="gun", cover=100).needs == "5+"
    answers = {"hit": [6, 1], "location": "body"}
    assert "Ordnance" in table.shot(BATTERY, weapon="gun", answers=answers, interactive="brief").hints[0]


def test_a_battery_is_offered_once_in_each_strategy_phase_and_takes_no_turn():
    table = with_a_battery().at(1, "strategy")
    table.do("first-player", side="blue")
    assert due(table) == ["Fire Macro Cannon Battery"]
    assert not table.fire("gun", {"hit": [1, 1]}, unit=BATTERY).warnings
    assert (due(table), RULES.lead(table.log.state).side) == ([], "blue")
    assert "already fired" in table.fire("gun", {"hit": [1, 1]}, unit=BATTERY).warnings[0]
    assert due(table.at(1, "combat")) == []
    table.at(2, "strategy").do("first-player", side="red")
    assert due(table) == ["Fire Macro Cannon Battery"]


def test_a_marker_fires_once_in_place_of_an_activation_and_the_rest_go_with_the_round():
    table = Table().at(1, "strategy").play("Titan Hunter Infantry")
    table.do("first-player", side="red")
    assert due(table.at(1, "combat")) == ["Fire Titan Hunter Infantry"]
    with refused("nothing can hit"):
        table.shot("b", HUNTER)
    table.fire("gun", {"hit": [1] * 4}, unit=HUNTER)
    assert (len(table.summary.assets), RULES.lead(table.log.state).side) == (1, "blue")
    assert table.at(2, "strategy").summary.assets == {}
    assert len(table.play("Titan Hunter Infantry").summary.assets) == 2


def test_rival_markers_in_one_piece_of_terrain_cancel():
    table = Table().play("Titan Hunter Infantry").play("Titan Hunter Infantry", side="blue", rivals=1)
    assert [asset["side"] for asset in table.summary.assets.values()] == ["red", "blue"]


def test_titan_guard_lose_stands_as_a_banner_does_and_fire_with_the_rest():
    table = Table().play("Titan Guard Infantry")
    assert table.shot("b", GUARD).needs == "3+"
    table.do("hits", {"armour": [2, 3]}, unit=GUARD, strength=4, count=2)
    assert (table.summary.assets[GUARD]["models"], table.summary.assets[GUARD]["damage"]) == (6, 1)
    table.do("hits", {"armour": [6], "command": [7]}, unit=GUARD, strength=4)
    assert table.shot(GUARD, weapon="gun").count == 5


def test_a_bastion_allows_one_more_order_in_each_round():
    table = Table().play("Command Bastion").at(1, "strategy")
    assert "one more order" in table.do("order", {"command": [1]}, unit="a", order="charge").summary
    assert "c" in RULES.lead(table.log.state).units
    with refused("has failed an order"):
        table.do("order", {"command-bastion/applies": "no"}, unit="c", order="charge")
    table.do("order", {"command": [10]}, unit="c", order="charge")
    with refused("has failed an order"):
        table.check("a", "charge")
    table.at(2, "strategy").do("order", {"command": [1]}, unit="a", order="charge")
    assert table.check("c", "charge") == "3+"
    table.do("destroyed", unit=BASTION)
    with refused("has failed an order"):
        table.check("c", "charge")


def test_a_communications_relay_hinders_enemies_in_range_until_it_falls():
    table, near = Table().play("Communications Relay"), {"communications-relay/applies": "yes"}

    def needs(unit, answers=None):
        return table.asks("order", answers, unit=unit, order="charge", interactive="brief").needs

    assert (needs("b", near), needs("b"), needs("a", near)) == ("5+", "4+", "4+")
    table.do("destroyed", unit="asset-red-communications-relay")
    assert needs("b", near) == "4+"


def test_a_shield_relay_rerolls_the_failed_saves_of_a_titan_that_stood_still():
    table = Table().play("Void Shield Relay").at(1, "movement")
    answers = {"save": [1], "void-shield-relay/applies": "yes", "save-again": [6]}
    table.do("hits", answers, unit="a", strength=5)
    assert table["a"]["shields"] == 4
    table.do("move", unit="a")
    with refused("not needed"):
        table.do("hits", answers, unit="a", strength=5)


def test_a_generator_cools_a_titan_for_its_movement_activation():
    table = Table().play("Plasma Generator").set("a", reactor=5).at(1, "movement")
    table.do("use-asset", {"amount": [3]}, unit="a", asset=GENERATOR)
    assert (table["a"]["reactor"], table.terminal("a").acted) == (2, True)
    with refused("its own side"):
        table.do("use-asset", unit="b", asset=GENERATOR)
    table.do("destroyed", unit=GENERATOR)
    with refused("was destroyed"):
        table.do("use-asset", unit="c", asset=GENERATOR)


def test_observers_spare_a_barrage_its_penalty_for_firing_unseen():
    def needs(table):
        return table.shot("c", weapon="carapace", cover=100).needs

    table = Table().play("Forward Observers")
    assert (needs(Table()), needs(table)) == ("4+", "2+")
    table.do("destroyed", unit="asset-red-forward-observers")
    assert needs(table) == "4+"


def test_an_asset_is_harder_to_hit():
    table = with_a_battery()
    assert [table.shot("b", BATTERY, range=band).needs for band in ("short", "long")] == ["3+", "5+"]


@pytest.mark.parametrize(
    ("armour", "die", "destroyed"),
    [(1, [], False), (2, [4], False), (2, [5], True), (5, [4], False), (6, [2], False), (6, [3], True)],
)
def test_an_armour_roll_and_a_d6_destroy_an_asset(armour, die, destroyed):
    table = with_a_battery()
    table.do("hits", {"armour": [armour], "destroy": die}, unit=BATTERY, strength=10)
    assert gone(table) is destroyed


def test_the_odds_serve_a_shot_by_an_asset_and_one_at_it():
    attack, log = {"type": "attack", "range": "short"}, with_a_battery().set("b", shields=1).log
    at_it = odds_of(log, attack | {"unit": "b", "weapon": "right", "target": BATTERY})
    by_it = odds_of(log, attack | {"unit": BATTERY, "weapon": "gun", "target": "b"})
    assert at_it.destroyed == pytest.approx(1 - (1 - 1 / 2 * 1 / 2 * 1 / 3) ** 3, abs=1e-3)
    assert by_it.shields_collapse == pytest.approx(1 - (1 - 1 / 2 * 1 / 2) ** 2, abs=1e-3)


def test_templates_explosions_and_bombardments_catch_an_asset():
    table = with_a_battery(b=reaver(left=INFERNO, right=VOLCANO))
    questions = (
        table.shot("b", "a", range="short", interactive="all"),
        table.shot("b", "a", "right", range="short", answers={"reactor": "blank", "hit": [6]}, interactive="all"),
        table.asks("catastrophe", {"catastrophe": [10], "radius": [1]}, unit="b", interactive="all"),
    )
    assert [each.name for each in questions if BATTERY in [option.value for option in each.options]] == [
        "touched",
        "touched-1",
        "caught",
    ]
    assert gone(table.play("Artillery Bombardment", BATTERY, side="blue", armour=[6], destroy=[5]))


@pytest.mark.parametrize(
    ("stops", "die", "crushed"), [(False, [7], True), (False, [8], False), (True, None, True)], ids=str
)
def test_a_titan_crushes_an_asset_on_a_roll_below_its_scale(stops, die, crushed):
    table = with_a_battery()
    table.do("crush", {"crush": die} if die else {}, unit="b", asset=BATTERY, stops=stops)
    assert gone(table) is crushed


def test_an_asset_is_no_unit_and_no_kill_of_it_or_by_it_earns_anything():
    table = with_a_battery().set("b", shields=0, body={"damage": 6, "critical": 3})
    table.fire("gun", {"hit": [6, 1], "location": "body", "armour": [6], "catastrophe": [1]}, unit=BATTERY)
    table.do("destroyed", unit=BATTERY, by="k")
    result = result_of(RULES, table.log.state)
    assert (table["b"]["destroyed"], table.log.state.units["b"].loss.by) == (True, None)
    assert {unit.id: unit.service.earned for unit in result.units} == dict.fromkeys("acbk", 0)
    for entry in (
        {"type": "move"},
        {"type": "order", "order": "charge"},
        {"type": "points", "side": "red", "amount": 1},
    ):
        with refused("is not a unit"):
            table.log.play(entry | {"unit": BATTERY})
    with refused("is played on a unit"):
        table.play("Blind Barrage", BATTERY)


def test_cripple_the_foe_counts_the_assets_that_the_log_placed_and_asks_of_any_other():
    def asked(table):
        question = table.asks("end", interactive="brief")
        return bool(question and "assets" in question.text)

    table = with_a_battery().play("Titan Guard Infantry").play("Cripple the Foe", side="blue")
    for asset in (BATTERY, GUARD):
        table.do("destroyed", unit=asset)
    assert [line.points for line in RULES.score(table.log.state) if line.why == "Cripple the Foe"] == [2]
    assert not asked(table)
    table.do("stratagems", mode="logged")
    assert asked(table)


def test_striking_out_the_card_flags_what_followed_and_restoring_it_mends_that():
    table = with_a_battery().at(1, "combat")
    table.fire("gun", {"hit": [6, 1], "save": [1]}, unit=BATTERY)
    table.fire("right", {"hit": [6, 1, 1], "armour": [6], "destroy": [6]}, unit="b", target=BATTERY)
    log = table.log.play(strike_out(3))
    assert (log.state.assets, log.flagged) == ({}, (5, 6))
    assert RULES.lead(log.state).prompt
    assert log.play(strike_out(7)).state.assets == table.log.state.assets


def test_random_play_with_every_asset_survives_a_file_a_report_and_striking_out_the_cards():
    random = Random(5)
    log = a_battle(random, rounds=0)
    for name in ASSETS:
        log = log.play({"type": "stratagem", "side": random.choice(["red", "blue"]), "name": name})
    cards = range(len(log.records) - len(ASSETS) + 1, len(log.records) + 1)
    for _ in range(40):
        log = played(log, entry, random) if (entry := an_entry(log.state, random)) else log
    assert read_battle(write_battle(log)).state == log.state
    log = log.play(*map(strike_out, cards[:4]))
    assert read_battle(write_battle(log)).state == log.state
    assert report_of(log)


def test_a_club_writes_its_own_asset():
    gun = {"name": "Flak", "to_hit": 3, "short": 8, "dice": 3, "strength": 6, "traits": ["rapid"]}
    game = with_club_cards({"name": "Flak Tower", "cost": 1, "play": {"asset": {"weapon": gun}}})
    log = started(game, stratagems="automatic").play({"type": "stratagem", "side": "red", "name": "Flak Tower"})
    shot = {"type": "attack", "unit": "asset-red-flak-tower", "weapon": "flak", "target": "blue0", "range": "short"}
    question = read_battle(write_battle(log)).play(shot).state.pending.question
    assert (question.count, question.needs) == (3, "3+")
    with pytest.raises(Refusal, match="no Long range"):
        log.play(shot | {"range": "long"})


@pytest.mark.parametrize(
    ("asset", "field"),
    [
        ({"kind": "markers"}, ("kind",)),
        ({"direct": 20}, ("devastating",)),
        ({"weapon": {"name": "Gun", "short": 8, "long": 8, "strength": 4}}, ("weapon", "long")),
        ({"weapon": {"name": "Gun", "short": 8, "strength": 4, "traits": ["draining"]}}, ("weapon", "traits")),
        ({"service": {"label": "Use", "ask": "Who?", "steps": [{"do": "hits"}]}}, ("service", "steps", 0, "strength")),
    ],
)
def test_an_asset_that_makes_no_sense_is_refused_at_its_field(asset, field):
    flaws = play_flaws({"play": {"asset": asset}}, shipped_catalogue().vocabulary)
    assert [flaw.path for flaw in flaws] == [("play", "asset", *field)]


@pytest.mark.parametrize(
    ("kind", "answers", "emplacement"),
    [
        ("catastrophe", {"catastrophe": [5]}, False),
        ("push", {"reactor": "spirit", "command": [1], "spirit": [5], "spirit/weapon": "left"}, False),
        ("push", {"reactor": "spirit", "command": [1], "spirit": [6], "spirit/weapon": "left"}, True),
    ],
)
def test_infantry_may_be_the_nearest_unit_and_a_wrathful_spirit_may_pick_any_asset(kind, answers, emplacement):
    table = Table().play("Titan Guard Infantry", side="blue").play("Command Bastion", side="blue")
    guard, bastion = table.log.state.assets
    question = table.asks(kind, answers, unit="a", interactive="brief")
    assert (bastion in [option.value for option in question.options]) == emplacement
    shot = table.asks(kind, answers | {question.name: bastion if emplacement else guard}, unit="a")
    assert shot.name.endswith("/hit")
