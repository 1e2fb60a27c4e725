"""Each knightly quality's effect, beside the same moment with no quality."""

from random import Random

import pytest

from rules_core.odds.exact import odds_of
from rules_core.titanicus.catalogue.loader import shipped_catalogue
from tests.rules_core.odds.simulation import disagreements, simulate
from tests.rules_core.titanicus.battle.abilities.support import household
from tests.rules_core.titanicus.battle.support import refused

KILL = {"strength": 15, "bypass": True}
MELEE = {"weapon": "melee", "range": "close", "aim": "legs"}


def near(unit, name):
    return {f"{unit}/{name}/applies": "yes"}


def order(unit, name):
    return lambda field: field.check(unit, name)


def after(*setup, then):
    """A probe that first gives these orders."""

    def probe(field):
        for unit, name in setup:
            field.order(unit, name)
        return then(field)

    return probe


def morale(unit, **answers):
    """The score that it needs as it loses a Knight, or None for no check."""

    def probe(field):
        question = field.asks("hits", {"armour": [2], **answers}, unit=unit, **KILL)
        return question and question.needs

    return probe


def offers(unit, name):
    return lambda field: any(
        option.value == name for form in field.terminal(unit).forms for each in form.fields for option in each.options
    )


def shot_at(unit, answers=None, **facts):
    """What Blue's Warlord needs to hit it."""
    facts = {"range": "short", **facts}
    return lambda field: field.asks("attack", answers, unit="b", target=unit, weapon="right", **facts).needs


def attack(unit, answers=None, **facts):
    """The next question of a banner's attack on the Warlord, which has no shields."""
    facts = {"weapon": "thermal", "range": "short", "target": "b", "interactive": "brief", **facts}
    return lambda field: field.set("b", shields=0).asks("attack", answers, unit=unit, **facts)


def hinted(probe):
    """Whether the roll comes with a free re-roll beyond Warrior Elite's."""
    return lambda field: any("Warrior Elite" not in hint and "re-roll" in hint for hint in probe(field).hints)


def armour(unit, **facts):
    """The Armour roll's question, after one hit."""

    def probe(field):
        question, answers = attack(unit, **facts)(field), {}
        while question.name != "armour":
            one_hit = [5] + [2] * (question.count - 1)
            answers[question.name] = {"hit": one_hit, "location": "body"}.get(question.name, [2] * question.count)
            question = attack(unit, answers, **facts)(field)
        return question

    return probe


def says(probe, words):
    return lambda field: words in probe(field).text


def failed_order(unit):
    def probe(field):
        field.at(1, "strategy").do("order", {"command": [1]}, unit=unit, order="first-fire")
        return field[unit]["order"]

    return probe


def harm(face, **answers):
    """The Seneschal's Knights and lost Structure after one Strength 11 hit: a 2 is Devastating, and a 5 Critical."""

    def probe(field):
        given, said = {"armour": [face], "command": [10], "knight": "3", **answers}, {}
        while question := field.asks("hits", said, unit="k1", strength=11, bypass=True):
            said[question.name] = given[question.name]
        field.do("hits", said, unit="k1", strength=11, bypass=True)
        return field["k1"]["knights"], field["k1"]["damage"]

    return probe


def direct(face):
    def probe(field):
        field.begin("hits", {"armour": [2]}, unit="k1", strength=8, bypass=True)
        if pending := field.log.state.pending:
            field.do("answer", {"shrug": [face]}, entry=pending.entry)
        return field["k1"]["damage"]

    return probe


def ion_save(field):
    question = field.asks("hits", unit="k1", strength=12)
    return question.name == "save" and "6+" in question.text


def speed(unit):
    return lambda field: field.speed(unit)


def leaders_bonus(field):
    return field.asks("command", unit="k1", modifier=-4).needs


CHARGING = ("k1", "charge"), ("k2", "charge")
FORGED = "Favoured by Mars", "Child of the Omnissiah", "Scion of Ryza"
HOTHEADS = "Forsaken Indarii", "Glory Hound", "Lord of Felweather", "Bloodlust"
NUMB = "Drunken Lord", "Favoured Scion/Malinax", "Broken Soul/Zavora"
PROUD = "Prideful Hunter", "Kharii Savage"
# The qualities, a probe, and what it finds without them and with each.
EFFECTS = [
    (("First Born", "Swift Hunter"), order("k2", "full-stride"), "4+", None),
    (("Young Blood", "Broken Soul/Oroborn", *PROUD, *HOTHEADS), order("k2", "charge"), "4+", None),
    (("Young Blood",), order("q2", "charge"), "4+", "4+"),
    (("Former Freeblade",), order("k3", "split-fire"), "4+", None),
    (("Progeny of Mars",), order("k2", "first-fire"), "4+", None),
    (HOTHEADS, failed_order("k2"), None, "charge"),
    ((*PROUD, "Skirmisher"), offers("k2", "first-fire"), True, False),
    (("Sacred Armament",), offers("k2", "full-stride"), True, False),
    (("Trusted Bearer",), offers("k1", "charge"), True, False),
    (("First Born",), morale("k2"), "4+", "5+"),
    (("Serpent Cultist", "Scion of the Storm/Mamaragon"), morale("k2"), "4+", "3+"),
    (("Serpent Cultist",), order("k2", "charge"), "4+", "4+"),
    (("Iron Lord of Conquered Dreams",), morale("k2"), "4+", "2+"),
    (("Elder Patriarch",), morale("f", **near("f", "elder-patriarch")), "4+", "3+"),
    (("Scion of the Storm/Kaska",), morale("f", **near("f", "scion-of-the-storm")), "4+", "3+"),
    (("Resolute",), morale("f", **near("f", "resolute")), "4+", "3+"),
    (("Tapestry of Deeds",), morale("f", **near("f", "tapestry-of-deeds")), "4+", None),
    (("Figure of Legend",), morale("f", **near("f", "figure-of-legend")), "4+", None),
    (("Shared Lineage",), morale("k2", **near("k2", "shared-lineage")), "4+", None),
    (
        (
            "Old Guard",
            "Prince of the Waves",
            "Chosen Warlord",
            "Rule through Fear",
            "Esteemed Ancestry/Caesarean",
            "Scion of the Storm/Kaushik",
        ),
        morale("k2"),
        "4+",
        None,
    ),
    (
        ("Dauntless", "Resolute", "All But Dead", "Progeny of Mars", "Iron Lord of Conquered Dreams"),
        morale("k1", knight="3"),
        "2+",
        None,
    ),
    (
        ("Charismatic Leader", "Banner of the High King", "Guardian Preceptor", "Sea Lord"),
        hinted(
            lambda field: field.asks("hits", {"armour": [2], "knight": "3"}, unit="k2", interactive="brief", **KILL)
        ),
        False,
        True,
    ),
    (
        (
            "Second Son",
            "Outcast Bloodline",
            "Dervish Lord",
            "Master at Arms",
            "Rule through Fear",
            "All But Dead",
            *NUMB,
        ),
        leaders_bonus,
        "5+",
        "8+",
    ),
    (("Lightning Assault",), after(*CHARGING, then=speed("k2")), '10"', '12"'),
    (PROUD, after(*CHARGING, then=speed("k2")), '10"', '13"'),
    (("Scion of the Storm/Kaushik",), speed("k1"), '10"', '9"'),
    (("Master of War",), lambda field: field.at(1, "movement").use("Valorous Charge").speed("k2"), '12"', '14"'),
    (("Master of War",), lambda field: field.at(1, "movement").use("Valorous Charge", "q1").speed("q2"), '12"', '12"'),
    (("Hunter of Traitors",), shot_at("k1", cover=25), "4+", "5+"),
    (("Urban Fighter/Gotrith",), shot_at("k2", cover=25), "4+", "5+"),
    (("Urban Fighter/Caesarean",), shot_at("k2"), "3+", "4+"),
    (("Shadow Fighter",), shot_at("k1"), "3+", "5+"),
    (("Shadow Fighter",), lambda field: shot_at("k1")(field.at(2, "combat")), "3+", "3+"),
    (("Swift Hunter",), after(("k2", "full-stride"), then=shot_at("k2")), "3+", "4+"),
    (
        ("One who Walks Unshackled by Reality",),
        shot_at("k1", near("k1", "one-who-walks-unshackled-by-reality") | near("k1", "unshackled-far-off")),
        "3+",
        "5+",
    ),
    (("From Darkness Born",), lambda field: field.shot("b", "k2", "carapace").needs, "2+", "3+"),
    (("Giant Killer",), lambda field: attack("k2", aim="legs")(field).needs, "6+", "4+"),
    (("Sacred Armament",), lambda field: attack("k1", weapon="avenger")(field).count, 16, 18),
    (("Second Son", "Beast Killer", "Esteemed Ancestry/Coldshroud"), hinted(attack("k2")), False, True),
    (("The Blade that Rends all who Defy",), hinted(attack("k2", **MELEE)), False, True),
    (("Dancing Blade", "Iron of the Earth", "Vizier of Blades"), hinted(attack("k1", **MELEE)), False, True),
    (("Blackhearted",), after(*CHARGING, then=hinted(attack("k1", charge=3, **MELEE))), False, True),
    (
        ("Implacable Foe", "Methodical Butcher"),
        after(*CHARGING, then=hinted(armour("k1", charge=3, **MELEE))),
        False,
        True,
    ),
    (("Trusted Bearer",), hinted(armour("k1")), False, True),
    (
        ("Furious Assault", "Savage Fighter"),
        lambda field: "two hits" in attack("k1", **MELEE)(field).alike,
        False,
        True,
    ),
    (FORGED, says(armour("k1", **MELEE), "Strength 8"), False, True),
    (("Destroyer of Civilisations",), says(armour("k1"), "+1 Destroyer"), False, True),
    (("Boastful Hunter",), says(armour("k2", **MELEE), "+1 Boastful"), False, True),
    (("Dishonourable",), says(armour("k1", arc="side"), "+1 Dishonourable"), False, True),
    (("All But Dead",), says(lambda field: field.asks("hits", unit="k1", strength=8), "Strength 7"), False, True),
    (("Ancient Bulwark", "Xenos Sympathiser"), ion_save, False, True),
    (NUMB, direct(5), 1, 0),
    (NUMB, direct(4), 1, 1),
    (("Grace of the Omnissiah", "Soul of Decay"), harm(2, shrug=[6]), (3, 2), (3, 1)),
    (("Unwavering",), harm(5, shrug=[5]), (2, 0), (3, 2)),
    (
        ("Stoneblind",),
        lambda field: field.asks("first-player", {"red/roll-off": [2], "blue/roll-off": [7]}, interactive="all").name,
        "first-player",
        "red/roll-off-again",
    ),
]
OTHERWISE_TESTED = {
    *("Survivor of Betrayal", "Survivalist", "Independent Spirit", "Courting Death", "Vengeance Above All", "Noxious"),
    *("Battle Madness", "Warmaster’s Chosen", "Bombard Commander", "Peerless Leader", "Ritualistic", "Ancestral Pride"),
    *("Legacy of Blood", "Devoid of Virtue", "Faithful Servant", "Consecrated Autosimulacra"),
}


def with_quality(written):
    quality, _, house = written.partition("/")
    return household(quality, house=house or None)


class Lenient:
    """A field with no quality, which passes over the answers to a quality's questions."""

    def __init__(self):
        self.field = household()

    def __getattr__(self, name):
        return getattr(self.field, name)

    def __getitem__(self, unit):
        return self.field[unit]

    def asks(self, kind, answers=None, **fields):
        own = {name: answer for name, answer in (answers or {}).items() if not name.endswith("/applies")}
        return self.field.asks(kind, own, **fields)


@pytest.mark.parametrize(("names", "probe", "plain", "changed"), EFFECTS, ids=[row[0][0] for row in EFFECTS])
def test_a_quality_has_its_effect(names, probe, plain, changed):
    assert probe(Lenient()) == plain
    assert {name: probe(with_quality(name)) for name in names} == dict.fromkeys(names, changed)


def test_every_quality_that_does_anything_is_tested():
    tested = {name.partition("/")[0] for row in EFFECTS for name in row[0]} | OTHERWISE_TESTED
    for card in shipped_catalogue().qualities:
        acts = (card.play and card.play.parts) or not all(boon.reminder for boon in card.boons + card.lance.boons)
        assert card.name in tested or not acts


def test_what_needs_the_seneschal_ends_with_them():
    field = household("Young Blood")
    field.do("hits", {"armour": [2], "knight": "1", "command": [10]}, unit="k1", **KILL)
    assert field.check("k2", "charge") == "4+"


def test_a_barred_order_is_refused_by_the_qualitys_name():
    with refused("Trusted Bearer keeps k1 from Charge"):
        household("Trusted Bearer").order("k1", "charge")


def test_a_banner_that_is_never_shaken_may_leave_formation():
    field = household("Old Guard")
    field.do("move", unit="k2", out_of_formation=True)
    assert not field["k2"]["shaken"]


def test_the_battle_standard_re_rolls_a_failed_check_against_being_shaken():
    field = household(standard=True)
    field.do("hits", {"armour": [2], "command": [1], "command-again": [9]}, unit="q2", **KILL)
    assert (field["q2"]["knights"], field["q2"]["shaken"]) == (2, False)


def test_survivor_of_betrayal_lowers_one_hit_a_round():
    field = household("Survivor of Betrayal")
    field.do(
        "hits", {"armour": [2, 2], **near("k1", "survivor-of-betrayal")}, unit="k1", count=2, strength=8, bypass=True
    )
    assert field["k1"]["damage"] == 1


def test_a_survivalist_ignores_a_weapons_killing_hit_on_a_six():
    field = household("Survivalist").set("k1", damage=3)
    field.fire("right", {"hit": [5, 2, 2, 2], "save": [1], "armour": [3], "shrug": [6]}, unit="b", target="k1")
    assert field["k1"]["knights"] == 3


def test_an_independent_spirits_failure_does_not_end_the_orders():
    field = household("Independent Spirit").at(1, "strategy")
    field.do("order", {"command": [1]}, unit="k2", order="charge")
    field.do("order", {"command": [1]}, unit="q2", order="charge")
    with refused("has failed an order"):
        field.order("q3", "charge")


def test_a_skirmisher_shoots_at_minus_two_on_full_stride():
    field = household("Skirmisher").at(1, "strategy").order("k2", "full-stride").at(1, "combat")
    assert attack("k2")(field).needs == "6+"


def volley(field):
    return field.fire("thermal", {"hit": [2]}, unit="k1", range="short")


def test_courting_death_attacks_twice_for_a_critical_hit():
    field = household("Courting Death").at(1, "combat").use("Courting Death", knight="2", command=[9])
    assert (field["k1"]["knights"], volley(field).warnings, volley(field).warnings) == (2, (), ())


def test_vengeance_above_all_pays_afterwards_and_returns_each_round():
    field = household("Vengeance Above All").at(1, "combat").use("Vengeance Above All")
    assert (field["k1"]["knights"], volley(field).warnings, volley(field).warnings) == (3, (), ())
    assert field.at(1, "end", knight="2", command=[9])["k1"]["knights"] == 2
    assert field.at(2, "combat").card("Vengeance Above All").form


def test_battle_madness_lasts_the_battle():
    field = household("Battle Madness").at(1, "strategy").use("Battle Madness").at(3, "strategy")
    assert (field.speed("k1"), field.check("k1", "charge"), attack("k1")(field).needs) == ('13"', "5+", "5+")


def test_warmasters_chosen_gives_its_guns_ordnance_for_the_round():
    field = household("Warmaster’s Chosen").at(1, "combat").use("Warmaster’s Chosen")
    assert (hinted(armour("k1"))(field), hinted(armour("k1", **MELEE))(field)) == (True, False)
    assert not hinted(armour("k1"))(field.at(2, "combat"))


def test_a_bombard_commander_frees_its_own_lance_and_a_peerless_leader_those_near():
    field = household("Bombard Commander").at(1, "strategy").use("Bombard Commander")
    assert (field.check("k2", "split-fire"), field.check("q2", "split-fire")) == (None, "4+")
    field = household("Peerless Leader").at(1, "strategy").use("Peerless Leader", caught=["f"])
    assert (field.check("f", "charge"), field.check("k2", "charge")) == (None, "4+")


@pytest.mark.parametrize("name", ["Ritualistic", "Ancestral Pride"])
def test_a_rite_trades_the_first_combat_phase_for_unchecked_orders(name):
    field = household(name).at(1, "combat").use(name)
    assert (field.terminal("k3").acted, field.terminal("q3").acted) == (True, False)
    assert field.at(2, "strategy").check("k2", "charge") is None
    assert field.at(3, "strategy").check("k2", "charge") == "4+"


@pytest.mark.parametrize("name", ["Legacy of Blood", "Devoid of Virtue"])
def test_dread_makes_the_banners_near_check_against_being_shaken(name):
    assert household(name).at(1, "movement").use(name, caught=["x"], command=[1])["x"]["shaken"]


def test_noxious_hits_the_legs_past_the_void_shields():
    field = household("Noxious").at(1, "combat")
    question = field.asks("ability", {"caught": ["b"], "hits": [2]}, unit="k1", name="Noxious")
    assert (question.name, question.count, "legs" in question.text.lower()) == ("armour", 2, True)


def test_a_faithful_servant_plays_a_cheap_stratagem_again():
    field = household("Faithful Servant").at(1, "strategy").play("Blind Barrage", "b")
    assert field.at(2, "strategy").card("Blind Barrage").timing == "Once more, by Faithful Servant"


def test_the_odds_count_a_quality_and_agree_with_rolling():
    shot, random = {"type": "attack", "unit": "b", "weapon": "right", "target": "k1", "range": "short"}, Random(1)
    log = household("Drunken Lord").log
    exact = odds_of(log, shot)
    assert exact.damage != odds_of(household().log, shot).damage
    assert list(disagreements(exact, simulate(log, shot, lambda n: random.randint(1, n), 200), 200)) == []
