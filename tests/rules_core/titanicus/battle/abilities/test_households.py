"""The four Household abilities, and what holds for every ability: its offer, its limit and the battle's option."""

from dataclasses import replace

import pytest

from rules_core.battle_files.files import read_battle, write_battle
from rules_core.catalogue.card_changes import with_changes
from rules_core.catalogue.card_rules import new_flaws
from rules_core.catalogue.cards import document_of
from rules_core.odds.exact import odds_of
from rules_core.titanicus.catalogue.loader import shipped_catalogue, shipped_document
from rules_core.titanicus.ruleset import TITANICUS
from tests.rules_core.titanicus.battle.abilities.support import Field, household, knights, led_by, titans
from tests.rules_core.titanicus.battle.support import RULES, refused
from tests.rules_core.titanicus.forces.building import Builder

CLAW = {"type": "attack", "unit": "k2", "weapon": "melee", "target": "b", "range": "close", "aim": "legs"}
KILL = {"strength": 15, "bypass": True}


def test_valorous_charge_speeds_one_lance_for_one_movement_phase():
    field = household().at(1, "strategy")
    assert field.card("Valorous Charge").form is None
    (lances,) = field.at(1, "movement").card("Valorous Charge").form.fields
    assert [option.label for option in lances.options] == ["Lance 1", "Lance 2"]

    field.use("Valorous Charge", "q1")
    assert [field.speed(unit) for unit in ("q1", "q3", "k1", "f")] == ['12"', '12"', '10"', '10"']
    assert "Until the end of round 1’s Movement phase" in field.chips("q2")["Valorous Charge"]
    field.do("move", unit="q2", ahead=12)

    assert field.at(2, "movement").speed("q1") == '10"'
    assert (field.card("Valorous Charge").left, field.card("Valorous Charge").form) == (0, None)
    assert field.chips("k1")["Valorous Charge ×0"].endswith("Used up.")


def test_lust_for_blood_gives_each_knight_a_melee_die_and_counts_in_the_odds():
    field = household(allegiance="Traitoris").at(1, "combat")
    dice, plain = field.shot("k2", weapon="melee", range="close", aim="legs").count, odds_of(field.log, CLAW)
    field.use("Lust for Blood", "k2")
    assert field.shot("k2", weapon="melee", range="close", aim="legs").count == dice + 3
    assert field.shot("k3", weapon="melee", range="close", aim="legs").count == dice
    assert odds_of(field.log, CLAW).damage != plain.damage
    assert field.at(2, "combat").shot("k2", weapon="melee", range="close", aim="legs").count == dice


def test_targeting_solutions_spares_one_lance_the_checks_for_its_gunnery_orders():
    field = household(allegiance="Mechanicus").at(1, "strategy").use("Targeting Solutions", "k1")
    assert [field.check("k2", order) for order in ("first-fire", "split-fire", "charge")] == [None, None, "4+"]
    assert field.check("q2", "first-fire") == "4+"
    assert field.at(2, "strategy").check("k2", "first-fire") == "4+"


def test_firm_resolve_passes_one_check_against_being_shaken_a_round_for_the_whole_side():
    def offered(unit):
        question = field.asks("hits", {"armour": [2], "knight": "3"}, unit=unit, interactive="brief", **KILL)
        return [switch.name for switch in question.switches]

    field = household(allegiance="Oblitus").at(1, "combat")
    assert (offered("k2"), offered("f")) == (["k2/firm-resolve/applies"], [])
    field.do("hits", {"armour": [2], "k2/firm-resolve/applies": "yes"}, unit="k2", **KILL)
    assert (field["k2"]["knights"], field["k2"]["shaken"], offered("q2")) == (2, False, [])
    field.at(2, "combat")
    assert offered("q2") == ["q2/firm-resolve/applies"]


def test_a_second_use_is_refused_from_any_banner_and_the_wrong_phase_only_warns():
    field = household().at(1, "combat")
    assert field.card("Valorous Charge").anyway
    assert field.do("ability", unit="k1", name="valorous charge").warnings == (
        "Valorous Charge is used in any Movement phase.",
    )
    with refused("already been used in this battle"):
        field.do("ability", unit="q1", name="Valorous Charge")
    with refused("has no ability “Valorous Charge”"):
        field.do("ability", unit="f", name="Valorous Charge")


def test_an_ability_is_public_and_no_stratagem():
    field = household().at(1, "movement").use("Valorous Charge")
    assert field.card("Valorous Charge").public
    assert (field.log.state.revealed, field.in_play) == ((), ["Valorous Charge"])
    assert read_battle(write_battle(field.log)).state == field.log.state


def test_an_ability_leaves_the_missions_battlefield_effect_in_force():
    fog = {"name": "Fog", "effects": [{"name": "Fog", "boons": [{"on": "hit", "amount": -1}]}]}
    field = Field(knights())
    field.do("set-mission", mission=fog)
    field.at(1, "movement").use("Valorous Charge")
    assert field.at(1, "combat").shot("k2", weapon="thermal", range="short").needs == "5+"


@pytest.mark.parametrize("mode", [None, "logged"])
def test_without_automatic_stratagems_they_only_remind(mode):
    field = household("Young Blood", mode=mode).at(1, "movement")
    assert RULES.lead(field.log.state).hand == ()
    assert field.check("k2", "charge") == "4+"
    assert field.chips("k2")["Young Blood"] == "Its Lance Charges unchecked. Apply it yourself."
    assert field.chips("k2")["Valorous Charge"].startswith("Once a game, one Lance")
    assert field.do("ability", unit="k1", name="Valorous Charge").effects == ()

    field.do("stratagems", mode="automatic")
    assert field.check("k2", "charge") is None


def with_cards(document):
    return replace(TITANICUS, forces=TITANICUS.forces.with_cards(document))


def changed(**cards):
    shipped = TITANICUS.forces.cards()
    return with_changes(shipped, cards, shipped=shipped)


def test_a_club_writes_its_own_from_the_same_parts_and_the_battle_keeps_them():
    surge = {"target": {"whose": "holder"}, "parts": [{"who": "formation", "steps": [{"do": "heat"}]}]}
    kinds = changed(personal_traits=[{"name": "Stoker", "play": surge}])
    field = Field(titans("Stoker"), game=with_cards(document_of(kinds, "club")))
    field.log = read_battle(write_battle(field.log))
    field.use("Stoker")
    assert [field[unit]["reactor"] for unit in "acde"] == [2, 2, 2, 1]


@pytest.mark.parametrize(
    ("kind", "play", "path"),
    [
        ("stratagems", {"target": {"whose": "holder"}}, ("play", "target", "whose")),
        ("stratagems", {"needs": ["titan"]}, ("play", "needs")),
        ("qualities", {"needs": ["brave"]}, ("play", "needs")),
        ("qualities", {"target": {"whose": "holder", "count": 2}}, ("play", "target", "count")),
        ("personal_traits", {"parts": [{"who": "formation"}]}, ("play", "parts", 0, "who")),
        (
            "personal_traits",
            {"target": {}, "parts": [{"steps": [{"do": "detonate"}]}]},
            ("play", "parts", 0, "steps", 0, "do"),
        ),
    ],
)
def test_a_play_that_makes_no_sense_is_refused_at_its_field(kind, play, path):
    card = {"name": "Odd", "play": play} | ({"cost": 1} if kind == "stratagems" else {})
    assert [bad.flaw.path for bad in new_flaws(TITANICUS.forces.cards(), changed(**{kind: [card]}))] == [path]


def test_every_shipped_ability_makes_sense_and_every_quality_that_is_offered_has_a_card():
    catalogue = shipped_catalogue()
    kinds = [kind for kind in catalogue.cards() if kind.key in ("personal_traits", "households", "qualities")]
    assert [(card["name"], flaw) for kind in kinds for card in kind.cards for flaw in kind.flaws(card)] == []
    offered = [(name, house) for house in catalogue.houses for name in house.qualities]
    offered += [(name, None) for oath in catalogue.households for name in oath.qualities]
    found = [(catalogue.quality(name, house), house) for name, house in offered]
    assert all(card.summary and card.house in ("", house and house.name) for card, house in found)


def test_an_edition_from_before_these_cards_gains_them_but_keeps_what_its_club_rewrote():
    old = shipped_document()
    del old["qualities"]
    for card in (*old["households"], *old["personal_traits"]):
        card.pop("play", None)
    next(card for card in old["personal_traits"] if card["name"] == "Limitless")["sources"] = {"summary": "house"}
    game = with_cards(old)

    field = Field(knights("Master of War"), game=game).at(1, "movement").use("Valorous Charge")
    assert field.speed("k2") == '14"'
    assert RULES.lead(Field(titans("Limitless"), game=game).log.state).hand == ()
    assert led_by("Limitless").card("Limitless").left == 1


def test_a_quality_that_no_card_has_is_a_line_on_the_terminal():
    assert household("Lucky Star").chips("k1")["Lucky Star"] == "Knightly quality."


def test_the_builder_says_what_each_quality_does_in_that_house():
    field = Builder({"ruleset": TITANICUS.id, **knights("Urban Fighter", house="Gotrith")}).field(
        "banner-k1", "quality"
    )
    chosen = next(option for option in field.options if option.value == field.value)
    assert chosen.detail.startswith("In round 1, a quarter hidden is -2")
    assert all(option.detail for option in field.options if option.value)
