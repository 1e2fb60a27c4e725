"""The Princeps traits that are used by choice, or that bend a rule. Those that only add to a roll are tested apart."""

import pytest

from rules_core.odds.exact import odds_of
from tests.rules_core.titanicus.battle.abilities.support import Field, led_by, titans
from tests.rules_core.titanicus.battle.support import RULES, refused

AWAKE = {"reactor": "spirit", "command": [1]}


def melta(field):
    return field.fire("left", {"hit": [5], "save": [6, 6]}, range="short")


def fist(field, target="b", **answers):
    dice = field.shot(target=target, weapon="right", range="close", aim="body").count
    return field.fire("right", {"hit": [1] * dice, **answers}, target=target, range="close", aim="body")


def owed(field):
    """The unit and the entry that the page leads to."""
    lead = RULES.lead(field.log.state)
    return lead.unit, lead.action.entry["type"]


def orders(field):
    return [field[unit]["order"] for unit in "acde"]


def test_a_dominant_strategist_becomes_first_player():
    field = led_by("Dominant Strategist").at(1, "strategy")
    field.do("first-player", side="blue")
    assert RULES.lead(field.at(1, "movement").use("Dominant Strategist").log.state).side == "red"


def test_each_princeps_has_their_own_use():
    force = titans("Dominant Strategist")
    force["maniples"][1]["units"][0].update(seniores=True, trait="Dominant Strategist")
    field = Field(force).use("Dominant Strategist", "e")
    assert (field.card("Dominant Strategist").left, field.card("Dominant Strategist").form.entry["unit"]) == (1, "a")


def test_an_exemplar_of_fear_makes_an_enemy_check_its_order_again():
    field = led_by("Exemplar of Fear").at(1, "strategy")
    assert field.card("Exemplar of Fear").form is None
    assert field.order("b", "charge").use("Exemplar of Fear", command=[1])["b"]["order"] is None
    with refused("has failed an order"):
        field.order("x", "charge")


@pytest.mark.parametrize(("face", "taken"), [("charge", "charge"), ("shutdown", None)])
def test_an_ancient_miu_takes_a_random_order_but_no_shutdown(face, taken):
    assert led_by("Ancient MIU").at(1, "strategy").use("Ancient MIU", order=face)["a"]["order"] == taken


def test_headstrong_carries_last_rounds_order_and_no_older_one():
    field = led_by("Headstrong").at(1, "strategy").order("a", "charge")
    assert field.at(2, "strategy").use("Headstrong")["a"]["order"] == "charge"
    assert field.at(4, "strategy").card("Headstrong").form is None


@pytest.mark.parametrize("name", ["Methodical", "Natural Commander"])
def test_an_order_is_shared_with_the_titans_picked_from_its_own_maniple(name):
    field = led_by(name).at(1, "strategy").order("a", "first-fire")
    assert field.card(name).cued
    question = field.asks("ability", unit="a", name=name, interactive="brief")
    assert [option.value for option in question.options] == ["c", "d"]
    assert orders(field.use(name, caught=["d"])) == ["first-fire", None, "first-fire", None]


def test_an_ability_is_refused_until_its_holder_meets_its_needs():
    with refused("it needs “under first-fire”"):
        led_by("Methodical").at(1, "strategy").order("a", "charge").do("ability", unit="a", name="Methodical")


def test_a_natural_general_shares_with_one_titan_of_the_maniple():
    field = led_by("Natural General", "Osedax").at(1, "strategy").order("a", "charge")
    with refused("same maniple"):
        field.do("ability", unit="a", name="Natural General", targets=["e"])
    assert orders(field.use("Natural General", target="c")) == ["charge", "charge", None, None]


def test_a_collegia_lord_frees_the_maniple_of_its_checks():
    field = led_by("Collegia Lord").at(1, "strategy").order("a", "charge").use("Collegia Lord")
    assert (field.check("c", "split-fire"), field.check("e", "split-fire")) == (None, "5+")


@pytest.mark.parametrize("legio", ["Defensor", "Venator"])
def test_a_crusade_veteran_checks_for_a_second_order(legio):
    field = led_by("Crusade Veteran", legio).at(1, "strategy")
    field.do("order", unit="a", order="emergency-repairs", marker=True)
    assert field.use("Crusade Veteran", order="charge", command=[2])["a"]["order"] == "charge"


@pytest.mark.parametrize(("face", "taken"), [(9, "split-fire"), (1, "charge")])
def test_a_diligent_commander_changes_an_order_on_a_check(face, taken):
    field = led_by("Diligent Commander", "Metalica").at(1, "strategy").order("c", "charge")
    assert field.use("Diligent Commander", target="c", order="split-fire", command=[face])["c"]["order"] == taken


def test_a_raving_madman_passes_one_check_a_round():
    field = led_by("Raving Madman").at(1, "strategy").use("Raving Madman", target="c")
    field.do("order", unit="c", order="charge")
    assert (field["c"]["order"], field.in_play) == ("charge", [])


def test_those_who_move_by_lightning_assault_take_no_order_in_round_one():
    field = led_by("Lightning Assault").at(1, "strategy").use("Lightning Assault", caught=["c"])
    with refused("under Lightning Assault"):
        field.order("c", "charge")
    assert field.order("d", "charge").at(2, "strategy").order("c", "charge")["c"]["order"] == "charge"


@pytest.mark.parametrize("name", ["Stubborn", "Godlike Contempt"])
def test_it_takes_an_order_after_a_friend_has_failed(name):
    field = led_by(name).at(1, "strategy")
    field.do("order", {"command": [1]}, unit="c", order="charge")
    assert "a" in RULES.lead(field.log.state).units
    assert field.order("a", "charge")["a"]["order"] == "charge"


def test_stubborn_takes_orders_whatever_a_stratagem_says():
    field = led_by("Stubborn").at(1, "strategy")
    field.play("Interference", "a", side="blue").play("Interference", "c", side="blue")
    assert field.order("a", "charge")["a"]["order"] == "charge"
    with refused("under Interference"):
        field.order("c", "charge")


def test_godlike_benevolence_rallies_a_banner_on_the_princeps_command():
    field = led_by("Godlike Benevolence").set("k", shaken=True).at(1, "end")
    assert not field.use("Godlike Benevolence", command=[4])["k"]["shaken"]


@pytest.mark.parametrize(("name", "strength"), [("Reckless Hubris", 12), ("Heedless Rage", 10), ("Bloodthirsty", 9)])
def test_a_disabled_weapon_attacks_once_at_a_price(name, strength):
    field = led_by(name).at(1, "combat")
    assert field.card(name).form is None
    field.set("a", weapons={"right": "disabled"}).use(name)
    (form,) = (switch.form for switch in field.terminal("a").switches if "Chainfist" in switch.label)
    answers = {"hit": [1] * field.shot(weapon="right", range="close", aim="body").count}
    price = field.asks("attack", answers, unit="a", weapon=form.entry["weapon"], target="b", range="close", aim="body")
    assert f"a, body: armour roll (Strength {strength})" in price.text.lower().replace("strength", "Strength")
    fist(field, **{price.name: [1]})
    with refused("is disabled"):
        fist(field)


def test_limitless_fires_every_disabled_weapon_for_a_phase():
    field = led_by("Limitless").set("a", weapons={"left": "disabled", "right": "disabled"}).at(1, "combat")
    field.use("Limitless")
    assert field.shot(range="short").name == field.shot(weapon="right", range="close", aim="body").name == "hit"
    with refused("is disabled"):
        fist(field.at(2, "combat"))


def test_an_experimental_vessel_repairs_a_weapon():
    field = led_by("Experimental Vessel").set("a", weapons={"left": "disabled"}).at(1, "combat")
    assert not field.use("Experimental Vessel").unit("a").tracks["left.disabled"]


def test_a_reckless_maverick_moves_again_and_then_gains_three_heat():
    field = led_by("Reckless Maverick").at(1, "movement")
    field.do("move", unit="a", ahead=6)
    assert field.use("Reckless Maverick").do("move", unit="a", ahead=6).warnings == ()
    assert field.at(1, "damage-control")["a"]["reactor"] == 4


@pytest.mark.parametrize(
    ("name", "phase", "answers"),
    [
        ("Agile Minded", "movement", {}),
        ("Proud Protector", "combat", {"reactor": "one"}),
        ("World Burner", "combat", {"reactor": "one"}),
        ("Path of Iron", "movement", {}),
    ],
)
def test_the_page_leads_to_an_attack_out_of_turn(name, phase, answers):
    field = led_by(name).at(1, phase).use(name, **answers)
    assert (owed(field), field["a"]["reactor"]) == (("a", "attack"), 1 + len(answers))
    field.do("waive", unit="a")
    assert field.in_play == []


def test_a_machine_spirit_that_takes_over_spoils_a_pushed_attack():
    field = led_by("Proud Protector").at(1, "combat").use("Proud Protector", **AWAKE, spirit=[1])
    assert field.in_play == []


def test_a_crusader_fires_one_weapon_at_minus_two_on_full_stride():
    field = led_by("Crusader").at(1, "strategy").order("a", "full-stride").at(1, "combat").use("Crusader")
    assert "-2 Crusader" in field.shot(weapon="right", range="close", aim="body").text
    fist(field)
    with refused("Full Stride"):
        melta(field)


def test_an_immovable_bastion_strikes_back_at_the_titan_that_charged():
    field = led_by("Immovable Bastion").at(1, "strategy").order("b", "charge").at(1, "movement")
    field.do("move", unit="b", ahead=3)
    assert field.card("Immovable Bastion").cued
    assert (fist(field.use("Immovable Bastion")).warnings, field.in_play) == ((), [])


def test_lust_for_vengeance_answers_critical_damage_and_leaves_it_standing():
    field = led_by("Lust for Vengeance").at(1, "combat")
    field.do("hits", {"armour": [6]}, unit="a", strength=10, location="legs", bypass=True)
    field.use("Lust for Vengeance")
    assert (owed(field), field.unit("a").tracks["legs.critical"]) == (("a", "attack"), 1)


def test_burning_hatred_attacks_again_and_risks_an_overload():
    field = led_by("Burning Hatred").set("b", shields=0, body={"damage": 7}).at(1, "combat")
    dice = field.shot(weapon="right", range="close", aim="body").count
    field.fire("right", {"hit": [5] + [1] * (dice - 1), "armour": [3]}, range="close", aim="body")
    fist(field.use("Burning Hatred"), overload=[3])
    assert field["a"]["shields"] == 0


def test_a_harbinger_of_decay_hits_the_critically_damaged():
    field = led_by("Harbinger of Decay").set("b", legs={"critical": 1}).at(1, "end")
    answers = {"caught": ["b"], "hits": [3], "location": "body"}
    question = field.asks("ability", answers, unit="a", name="Harbinger of Decay")
    assert (question.name, question.count, "Strength 7" in question.text) == ("armour", 4, True)


def test_wars_orphan_pushes_a_full_reactor_for_a_hit():
    field = led_by("War's Orphan").set("a", reactor=6)
    with refused("last hole"):
        field.do("push", unit="a")
    assert field.use("War's Orphan").asks("push", {"reactor": "one"}, unit="a").name == "overflow"


@pytest.mark.parametrize("name", ["Unconventional Thinker", "Swift Displacement"])
def test_a_move_of_d6_inches_is_rolled_and_spends_the_trait(name):
    field = led_by(name).at(1, "movement").use(name, roll=[4])
    assert (any("D6, rolls 4" in line for line in field.log.outcomes[-1].lines), field.card(name).left) == (True, 0)


def fate(field, **answers):
    field.do("catastrophe", answers, unit="a")
    return field.unit("a").loss and field.unit("a").loss.fate


@pytest.mark.parametrize(
    ("name", "answers", "lost"),
    [
        ("Will of Iron", {"catastrophe": [8], "roll": [8]}, None),
        ("Will of Iron", {"catastrophe": [8], "roll": [7]}, "blown-up"),
        ("Dark Fanatic", {"roll": [6]}, None),
        ("Dark Fanatic", {"roll": [10]}, "meltdown"),
        ("Beyond Death", {"command": [9]}, "blown-up"),
        ("Beyond Death", {"command": [1], "catastrophe": [1]}, "silenced"),
    ],
)
def test_a_last_chance_changes_the_first_catastrophe(name, answers, lost):
    field = led_by(name)
    assert fate(field, **answers) == lost
    assert lost or fate(field, catastrophe=[1]) == "silenced"
    assert fate(led_by(name, mode=None), catastrophe=[1]) == "silenced"


@pytest.mark.parametrize(
    ("name", "answers", "heat", "said"),
    [
        ("Steadfast", {"result": "haughty"}, 3, "Haughty, by choice"),
        ("Steadfast", {"spirit": [1]}, 2, "Haughty"),
        ("Rotten Heart", {"a/rotten-heart/applies": "yes"}, 4, "quells its machine spirit"),
        (
            "Harrowed by Betrayal",
            {"a/harrowed-by-betrayal/applies": "yes", "spirit/weapon": "left", "spirit/target": "none"},
            2,
            "Wrathful",
        ),
    ],
)
def test_a_princeps_masters_the_machine_spirit(name, answers, heat, said):
    field = led_by(name, "Lysanda" if name.startswith("Harrowed") else None)
    lines = field.do("push", AWAKE | answers, unit="a").lines
    assert (field["a"]["reactor"], any(said in line for line in lines)) == (heat, True)


@pytest.mark.parametrize(("name", "share"), [("Will of Iron", 0.45), ("Dark Fanatic", 0.6), ("Beyond Death", 1)])
def test_the_odds_count_a_last_chance(name, share):
    def destroyed(mode):
        field = led_by(name, mode=mode).set("a", shields=0, body={"critical": 3})
        shot = {"type": "attack", "unit": "b", "weapon": "left", "target": "a", "range": "short"}
        return odds_of(field.log, shot).destroyed

    assert destroyed("automatic") == pytest.approx(share * destroyed(None))
    assert destroyed(None) > 0
