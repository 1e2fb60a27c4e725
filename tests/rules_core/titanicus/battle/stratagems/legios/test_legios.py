"""Whom a Legio's card reaches, in forces built from the catalogue; and the leaders who use a card again."""

from random import Random

import pytest
from msgspec.structs import replace

from rules_core.engine.log import Log
from rules_core.names import name_key
from rules_core.odds.exact import odds_of
from rules_core.titanicus.battle.stratagems.hand import SCORED
from rules_core.titanicus.catalogue.loader import shipped_catalogue
from rules_core.titanicus.catalogue.play_checks import play_flaws
from rules_core.titanicus.ruleset import TITANICUS
from tests.rules_core.odds.simulation import disagreements, simulate
from tests.rules_core.titanicus.battle.random_play import filled, played
from tests.rules_core.titanicus.battle.stratagems.legios.support import CARDS, Holding
from tests.rules_core.titanicus.battle.stratagems.support import Table
from tests.rules_core.titanicus.battle.support import RULES, hurt, reaver, refused, warhound, warlord

ARMS = {"left": "Vulcan Megabolter", "right": "Plasma Blastgun"}
FERRATA = [{"name": "Death or Glory", "picks": ["Reactor Surge", "Marked Prey"]}, {"name": "Ferrata", "picks": []}]


def pack(unit, legio, **leader):
    titans = [{"id": f"{unit}{number}", "class": "Warhound", "weapons": ARMS} for number in range(3)]
    return {"type": "Lupercal", "legio": legio, "units": [titans[0] | {"seniores": True} | leader, *titans[1:]]}


def battle(*maniples, **force):
    sides = [
        {"id": "red", "force": {"maniples": list(maniples), **force}},
        {"id": "blue", "force": {"maniples": [pack("b", "Mortis")], "stratagems": ["Reactor Surge"]}},
    ]
    table = Table()
    start = {"type": "start", "ruleset": TITANICUS.id, "rules": "advanced", "stratagems": "automatic", "sides": sides}
    table.log = Log.start(TITANICUS, start)
    return table.at(1, "strategy")


def held(table, side="red"):
    return {card.name: card for card in RULES.lead(table.log.state).hand if card.side == side}


def test_no_shipped_stratagem_is_only_logged_unless_it_scores():
    assert [
        card.name for card in shipped_catalogue().stratagems if not card.play and name_key(card.name) not in SCORED
    ] == []


@pytest.mark.parametrize("name", CARDS)
def test_each_card_can_be_played_through_its_form_and_whatever_it_leads_to(name):
    play, random = CARDS[name].play, Random(name)
    table = Holding(name, (*play.phases, "combat")[0], a=warhound()).at(play.first_round, (*play.phases, "combat")[0])
    table.set("a", shields=0, head=hurt(1, 1)).ordered("c", "charge")
    log = played(table.log, filled(table.card.form or table.card.anyway, random), random)
    assert [card.name for card in log.state.played] == [name]
    for _ in range(4):
        if any(card.at_once for card in log.state.in_play()):
            log = played(log, filled(RULES.lead(log.state).action, random) | {"override": "Agreed"}, random)
    assert not any(card.at_once for card in log.state.in_play())


@pytest.mark.parametrize(
    ("name", "on"), [("Precision Volley", None), ("Marked Prey", "b"), ("Blessings of the Emperor", None)]
)
def test_the_odds_count_a_legios_card_and_agree_with_rolling(name, on):
    attacker, target = ("b", "a") if name.startswith("Blessings") else ("a", "b")
    attack = {"type": "attack", "unit": attacker, "weapon": "right", "target": target, "range": "long"}
    table, random = Holding(name).set(target, shields=0, body=hurt(6, 3)), Random(1)
    plain, exact = odds_of(table.log, attack), odds_of(table.play(name, *filter(None, [on])).log, attack)
    assert exact.destroyed > plain.destroyed if attacker == "a" else exact.destroyed < plain.destroyed
    assert list(disagreements(exact, simulate(table.log, attack, lambda n: random.randint(1, n), 200), 200)) == []


def test_a_legios_card_reaches_only_its_own_titans():
    table = battle(pack("p", "Praesagius"), pack("x", "Astraman")).play("Precision Volley")
    assert table.log.state.played[-1].holders == ("p0", "p1", "p2")
    with refused("it is for a Titan of its own Legio"):
        table.play("Strength and Resolve", "p0")
    assert table.play("Heedless Charge").log.outcomes[-1].warnings == ("Heedless Charge reaches no unit of red.",)


def test_in_a_force_without_that_legio_it_reaches_the_titans_that_name_none():
    table = Table(a=reaver(), c=replace(warlord(), legio="Mortis")).play("Precision Volley")
    assert table.log.state.played[-1].holders == ("a",)


def test_a_crusade_card_reaches_the_legio_that_picked_it():
    table = battle(pack("d", "Death or Glory"), pack("f", "Ferrata"), custom_legios=FERRATA).play("Marked Prey", "b0")
    assert table.log.state.played[-1].holders == ("d0", "d1", "d2")


def test_reactor_surge_is_the_crusade_card_only_for_the_side_that_picked_it():
    table = battle(pack("d", "Death or Glory"), custom_legios=FERRATA, stratagems=["Reactor Surge"])
    assert (list(held(table)), list(held(table, "blue"))) == (["Crusade Reactor Surge"], ["Reactor Surge"])
    table.log = table.log.play(held(table)["Crusade Reactor Surge"].anyway.entry | {"targets": "d0"})
    assert (table.in_play, table.log.state.hidden("red")) == (["Crusade Reactor Surge"], [])


def test_a_maniple_of_one_trades_its_trait_for_the_round():
    table = battle(pack("a", "Atarus") | {"type": "Mandatum"}).play("Maniple of One", "a1", maniple="Myrmidon")
    assert (table.check("a1", "first-fire"), table.check("a2", "first-fire")) == ("2+", "5+")
    traits = {"Pack Master", "Overwhelming Firepower"}
    assert traits & set(table.chips("a1")) == {"Overwhelming Firepower"}
    assert traits & set(table.at(2, "strategy").chips("a1")) == {"Pack Master"}


def planner(*hand):
    return battle(pack("o", "Osedax", trait="Careful Planner"), stratagems=list(hand))


def test_a_careful_planner_plays_one_spent_card_of_1_point_again():
    table = planner("Blind Barrage", "Relentless March", "Auspex Bafflers")
    table.play("Blind Barrage", "b0").play("Relentless March").play("Auspex Bafflers", "o0")
    assert [name for name, card in held(table).items() if card.form] == ["Blind Barrage", "Relentless March"]
    table.log = table.log.play(held(table)["Blind Barrage"].form.entry | {"targets": "b1"})
    assert (table.log.outcomes[-1].warnings, table.in_play.count("Blind Barrage")) == ((), 2)
    assert [name for name, card in held(table).items() if card.form] == []


def test_a_faithful_servant_plays_a_recurring_card_of_2_points_twice_in_one_phase():
    knights = [{"weapons": ["Thermal", "Melee"]}] * 3
    lord = {"id": "lord", "class": "Questoris", "knights": knights, "seneschal": True, "quality": "Faithful Servant"}
    table = battle(household={"allegiance": "Mechanicus"}, lances=[{"banners": [lord]}]).play("Artillery Bombardment")
    assert held(table)["Artillery Bombardment"].timing == "Once more, by Faithful Servant"
    assert table.play("Artillery Bombardment").log.outcomes[-1].warnings == ()
    assert "already played" in table.play("Artillery Bombardment").log.outcomes[-1].warnings[0]


def test_a_second_copy_does_not_use_the_careful_planner_and_a_dead_one_plans_nothing():
    table = planner("Iron Resolve", "Iron Resolve").play("Iron Resolve").play("Iron Resolve")
    assert held(table)["Iron Resolve"].timing == "Once more, by Careful Planner"
    table.do("catastrophe", {"catastrophe": [1]}, unit="o0")
    assert held(table)["Iron Resolve"].left == 0


@pytest.mark.parametrize(
    ("play", "field"),
    [
        ({"choice": "Which?"}, ("choice",)),
        ({"parts": [{"who": "own", "option": "This", "steps": [{"do": "heat"}]}]}, ("choice",)),
        ({"parts": [{"who": "own", "swaps_maniple": True}]}, ("lasts",)),
        ({"parts": [{"who": "own", "steps": [{"do": "order", "order": "same"}]}]}, ("parts", 0, "steps", 0, "order")),
        (
            {
                "lasts": "at once",
                "parts": [{"who": "own", "boons": [{"on": "extra attack", "when": ["its foe"], "cancels": True}]}],
            },
            ("parts", 0, "boons", 0, "when"),
        ),
    ],
)
def test_a_clubs_card_that_misuses_these_parts_is_refused_at_its_field(play, field):
    (flaw,) = play_flaws({"play": play}, shipped_catalogue().vocabulary)
    assert flaw.path == ("play", *field)
