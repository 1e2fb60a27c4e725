import pytest

from rules_core.crews.honours import FACTIONS, honours_of
from rules_core.crews.records import Berth, Honour
from rules_core.refusal import Refusal
from rules_core.titan_legions.figures import Grid, KrewCard, KrewSection, Location, Shot, Weapon

from .support import RULES, Game, eldar, gargant, titan, troops

KREW = KrewCard(sections=(KrewSection(name="bridge", boxes=2),))
PLATED = {"locations": (Location(name="hull", save=3), Location(name="head", save=3))}
FAILED_SAVE = {"location": "hull", "save": [1]}


def mega(*honours, **figures):
    return gargant(*honours, size="emperor", krew=KREW, **figures)


def shoot(game, answers, **fields):
    return game.play("attack", answers, **{"unit": "a", "weapon": "left", "target": "b"} | fields)


def test_all_54_honours_have_an_effect_and_a_clubs_own_is_a_reminder():
    berth = Berth(tags=("mega-gargant",))
    honours = [honour for faction in FACTIONS for honour in honours_of(faction)]
    assert len(honours) == 54
    assert [honour.name for honour in honours if not all(boon.on for boon in RULES.boons(honour, berth))] == []
    (own,) = RULES.boons(Honour(name="Loud", list="crew", summary="Very."), berth)
    assert (own.reminder, own.text) == (True, "Very.")


@pytest.mark.parametrize(("unit", "face"), [(titan("Damage Control"), 4), (eldar("Bonesingers"), 3)])
@pytest.mark.checklist("L140", "L158")
def test_repair_skills(unit, face):
    game = Game(a=unit, b=titan())
    game.play("damage", {"damage": [4]}, unit="a", location="hull")
    game.play("repair", {"hull/repair": [face - 1]}, unit="a")
    assert game.at("a", "hull") == "damaged"
    game.play("repair", {"hull/repair": [face]}, unit="a")
    assert game.at("a", "hull") == "intact"


@pytest.mark.parametrize("unit", [titan("Lucky", "Legend"), eldar("Lucky", "Lucky"), gargant("Lucky", "Lucky")])
@pytest.mark.checklist("L141", "L148", "L160", "L177")
def test_each_lucky_or_legend_is_one_reroll(unit):
    game = Game(a=unit, b=troops(models=9, caf=14))
    shoot(game, {"hit": [1], "hit-again": [6]})
    game.fight([1, 1], [3, 3], {"fight-again": [6, 6]})
    assert game.models("b") == 7
    with pytest.raises(Refusal, match="not used"):
        shoot(game, {"hit": [1], "hit-again": [6]}, weapon="right")


@pytest.mark.parametrize("maker", [titan, gargant])
@pytest.mark.checklist("L142", "L178")
def test_marksmanship_rerolls_an_aim_die(maker):
    game = Game(a=maker("Marksmanship"), b=titan(grids=(Grid(facing="front", squares=(("hull",),)),), **PLATED))
    aim = {"aim-vertical": [1], "aim-vertical-again": [3], "aim-horizontal": [3]}
    shoot(game, {"hit": [4], "save": [1], "damage": [4]} | aim, aim="hull")
    assert game.at("b", "hull") == "damaged"


@pytest.mark.parametrize("maker", [titan, gargant])
@pytest.mark.checklist("L143", "L179")
def test_accurate_helps_one_weapon(maker):
    game = Game(a=maker("Accurate (right)"), b=troops())
    shoot(game, {"hit": [3]})
    assert game.models("b") == 3
    shoot(game, {"hit": [3]}, weapon="right")
    assert game.models("b") == 2


@pytest.mark.parametrize("maker", [titan, eldar])
@pytest.mark.parametrize(("face", "lost"), [(4, False), (3, True)])
@pytest.mark.checklist("L144", "L147", "L162", "L169", "C37")
def test_the_first_damage_is_ignored_and_a_meltdown_stopped(maker, face, lost):
    game = Game(a=maker("Damage Limitation", "Emergency Reactor Shutdown"), b=troops())
    game.play("damage", unit="a", location="reactor")
    game.play("damage", {"damage": [6], "result": "meltdown", "shutdown": [face]}, unit="a", location="reactor")
    assert bool(game["a"].loss) == lost
    with pytest.raises(Refusal):
        shoot(game, {"hit": [1]})


@pytest.mark.parametrize("unit", [titan("Very Fast"), eldar("Very Fast"), gargant("Reinforced Boiler")])
@pytest.mark.checklist("L145", "L163", "L193")
def test_five_centimetres_faster(unit):
    assert Game(a=unit)["a"].figures.move == 20


@pytest.mark.checklist("L146")
def test_a_berserker_rerolls_every_lost_fight_of_one_turn():
    game = Game(a=titan("Berserker"), b=troops(models=9, caf=14))
    game.play("phase", round=1, phase="close-combat")
    game.fight([1, 1], [3, 3], {"fight-again": [6, 6]})
    game.fight([1, 1], [3, 3, 3], {"fight-again": [6, 6]})
    assert game.models("b") == 7
    game.play("phase", round=2, phase="close-combat")
    with pytest.raises(Refusal, match="fight-again"):
        game.fight([1, 1], [3, 3], {"fight-again": [6, 6], "location": "hull", "damage": [1]})


@pytest.mark.parametrize(("near", "fleeing"), [("yes", [False, True]), ("no", [True, False])])
@pytest.mark.checklist("L148")
def test_a_legend_sways_morale_only_nearby(near, fleeing):
    game = Game(a=titan("Legend"), a2=troops(), b=troops())
    game.play("morale", {"morale": [3], "legend/applies": near}, unit="a2")
    game.play("morale", {"morale": [4], "legend/applies": near}, unit="b")
    assert [any(mark.startswith("falling back") for mark in game[unit].marks) for unit in ("a2", "b")] == fleeing


@pytest.mark.parametrize(
    ("maker", "honour", "phase"),
    [
        (titan, "Lightning Reflexes", "first-fire"),
        (eldar, "Lightning Reflexes", "advance-fire"),
        (titan, "Tactical Genius", "movement"),
        (eldar, "Tactical Genius", "movement"),
        (gargant, "Low Cunning", "movement"),
    ],
)
@pytest.mark.checklist("L149", "L150", "L164", "L166", "L184")
def test_reminders_come_with_their_phase(maker, honour, phase):
    assert honour in " ".join(Game(a=maker(honour), b=titan()).play("phase", round=1, phase=phase).lines)


@pytest.mark.parametrize("unit", [titan("Trample", caf=15), gargant("Ram", caf=15)])
@pytest.mark.checklist("L151", "L186")
def test_trampling_is_at_half_caf_with_no_ganging(unit):
    game = Game(a=unit, b=troops(), c=troops("super-heavy"), a2=titan())
    assert all(game.fight([1, 1], [2, 3], trample=True).summary.endswith("a tie.") for _ in range(2))
    with pytest.raises(Refusal, match="too large"):
        game.fight([1, 1], [1, 1], trample=True, target="c")
    with pytest.raises(Refusal, match="needs Trample"):
        game.fight([1, 1], [1, 1], trample=True, unit="a2")


@pytest.mark.checklist("L152", "C37")
def test_heavy_shielding_needs_minus_two():
    game = Game(a=titan("Heavy Shielding", shields=1), b=titan())
    game.play("hit", unit="a", modifier=-1)
    assert game["a"].tracks["shields"] == 1
    game.play("hit", unit="a", modifier=-2)
    assert game["a"].tracks["shields"] == 0


@pytest.mark.checklist("L153", "L189")
def test_increased_shielding():
    game = Game(a=titan("Increased Shielding", shields=6), b=gargant("Increased Shielding", shields=6, shield_die=6))
    game.play("power-fields", {"fields": [2]}, unit="b")
    assert [game[unit].tracks["shields"] for unit in "ab"] == [8, 11]


@pytest.mark.parametrize("maker", [titan, gargant])
@pytest.mark.checklist("L154", "L190")
def test_heavy_armour(maker):
    game = Game(a=maker("Heavy Armour", **PLATED), b=titan())
    assert "1 passed" in game.play("hit", {"location": "hull", "save": [2]}, unit="a").lines[-1]


@pytest.mark.parametrize("unit", [titan("Ejector Systems"), eldar("Gate"), gargant("Escape Plan")])
@pytest.mark.parametrize("face", [1, 2])
@pytest.mark.checklist("L155", "L173", "L183")
def test_a_way_out_works_on_two(unit, face):
    game = Game(a=unit, b=titan())
    game.play("destroyed", {"escape": [face]}, unit="a", fate="fell")
    assert game["a"].loss.escaped == (face == 2)


@pytest.mark.checklist("L156", "L174")
def test_psychic_defences_never_worsen_a_save():
    game = Game(a=titan("Psychic Defences"), b=eldar("Psychic Defences"), c=titan("Psychic Defences", psychic_save=2))
    assert [game[unit].figures.psychic_save for unit in "abc"] == [3, 2, 2]


@pytest.mark.parametrize("unit", [titan("Turbo Weapons (left)"), eldar("Pinpoint Gunnery"), gargant("Big Gunz (gun)")])
@pytest.mark.checklist("L157", "L161", "L191")
def test_a_better_weapon_pierces_and_harms_more(unit):
    game = Game(a=unit, b=titan(**PLATED))
    shoot(game, {"hit": [4], "location": "hull", "save": [4], "damage": [3]})
    assert game.at("b", "hull") == "damaged"


@pytest.mark.checklist("L159", "L168")
def test_hipshooting_and_evade_each_take_one_off():
    game = Game(a=eldar("Hipshooting"), b=eldar("Evade", **PLATED))
    game.order("a", "charge")
    game.order("b", "charge")
    assert not shoot(game, {"hit": [5]}).warnings
    shoot(game, {"hit": [6], "damage": [4]} | FAILED_SAVE, weapon="right")
    assert game.at("b", "hull") == "damaged"


@pytest.mark.checklist("L165")
def test_side_step_breaks_off_without_damage():
    game = Game(a=eldar("Side Step"), b=troops())
    game.play("engage", unit="b", target="a")
    game.fight([6, 6], [1, 1], {"blow": "side-step"})
    assert game.models("b") == 3
    assert "engaged a" not in game["b"].marks
    assert "side stepped" in game.fight([6, 6], [1, 1, 1]).warnings[0]


@pytest.mark.checklist("L167", "L172")
def test_dodge_and_reinforced_structure():
    game = Game(a=eldar("Dodge", "Reinforced Structure", **PLATED), b=titan())
    game.play("hit", {"dodge": [4]}, unit="a", kind="template")
    game.play("hit", {"dodge": [3], "damage": [6]} | FAILED_SAVE, unit="a", kind="template")
    assert game.at("a", "hull") == "damaged"


@pytest.mark.checklist("L170")
def test_a_war_cry_halves_caf():
    game = Game(a=eldar("War Cry", caf=7), b=titan(caf=15))
    game.order("a", "charge")
    game.play("engage", {"war-cry": [5]}, unit="a", target="b")
    assert game.fight([1, 1], [1, 1]).summary.endswith("a tie.")


@pytest.mark.checklist("L171")
def test_mandiblasters_fire_until_the_head_is_damaged():
    game = Game(a=eldar("Mandiblasters"), b=troops())
    shoot(game, {"hit": [5, 4]}, weapon="Mandiblasters")
    assert game.models("b") == 2
    game.play("damage", {"damage": [4]}, unit="a", location="head")
    game.play("repair", {"head/repair": [6]}, unit="a")
    assert game.at("a", "mandiblasters") == "destroyed"


@pytest.mark.checklist("L175")
def test_psychic_assault_daunts_only_small_attackers():
    game = Game(a=eldar("Psychic Assault"), b=troops(), c=troops("super-heavy"))
    assert "dares not" in game.play("engage", {"nerve": [3]}, unit="b", target="a").summary
    game.play("engage", {"nerve": [4]}, unit="b", target="a")
    game.play("engage", unit="c", target="a")
    assert {"engaged b", "engaged c"} <= set(game["a"].marks)


@pytest.mark.checklist("L176", "L192")
def test_super_riggers_and_fire_hoses():
    game = Game(a=mega("Super Riggers", "Fire Hoses"), b=titan())
    game.play("damage", {"damage": [4]}, unit="a", location="hull")
    game.play("adjust", unit="a", set={"fires": 2})
    game.play("riggers", {"repair": [1, 6], "fire-fighting": [5, 4]}, unit="a", repairing=1, boyz_on_fires=2)
    assert (game.at("a", "hull"), game["a"].tracks["fires"]) == ("intact", 1)


@pytest.mark.checklist("L180")
def test_maniak_mekboyz_fire_another_mega_weapon():
    gun = Weapon(name="Mega gun", shots=(Shot(hit=4),), traits=("mega-weapon",))
    game = Game(a=mega("Maniak Mekboyz", weapons={"left": gun, "right": gun}), b=troops())
    shoot(game, {"mega-weapons": [2], "hit": [4]})
    shoot(game, {"hit": [4]}, weapon="right")
    assert game.models("b") == 1


@pytest.mark.checklist("L181", "L182")
def test_looterz_and_bionik_help_their_own_stands():
    game = Game(a=troops("infantry"), b=mega("Looterz", "Bionik"))
    game.play("krew-box", unit="b", box="bridge-2", stand="nobz")
    for box, defence in (("bridge-2", [1, 2]), ("bridge-1", [1, 1, 2])):
        fight = game.play("boarding", {"fight": [2, 2], "defence": defence}, unit="a", target="b", box=box, caf=4)
        assert "ties" in fight.summary
        game.play("krew-hit", {"fixed-save": [6]}, unit="b", box=box)
    game.play("krew-hit", {"fixed-save": [5]}, unit="b", box="bridge-2")
    assert (game["b"].marks["krew bridge-2"], "kaptin lost" in game["b"].marks) == ("empty", False)


@pytest.mark.parametrize(("face", "fate"), [(1, "dead"), (2, "escaped")])
@pytest.mark.checklist("L183", "L185")
def test_a_dirty_fighter_has_his_die_only_while_aboard(face, fate):
    game = Game(a=gargant("Dirty Fighter", "Escape Plan"), b=titan())
    assert game.fight([1, 1, 1], [1, 2]).summary.endswith("a tie.")
    game.play("krew-hit", {"escape": [face]}, unit="a")
    assert game["a"].marks["kaptin lost"] == fate
    assert game.fight([1, 2], [1, 2]).summary.endswith("a tie.")


@pytest.mark.checklist("L187", "C34")
def test_very_shouty_works_only_in_a_mega_gargant():
    game = Game(a=mega("Very Shouty"), b=gargant("Very Shouty"))
    game.play("krew", {"krew-1": "boyz", "shouts": [1], "shout-1": "waaagh", "shout-2": "waaagh"}, unit="a")
    assert game["a"].tracks["shouts.waaagh"] == 2
    assert game["b"].card.boons[0].text.startswith("No effect")


@pytest.mark.checklist("L188")
def test_improved_shielding_never_flickers():
    game = Game(a=gargant("Improved Shielding", shields=2), b=titan())
    game.play("hit", unit="a", modifier=-1)
    assert game["a"].tracks["shields"] == 1


def test_lucky_grants_neither_psychic_assault_nor_side_step():
    game = Game(a=titan("Lucky"), b=troops())
    game.play("engage", unit="b", target="a", interactive=True)
    assert "engaged b" in game["a"].marks
    game.fight([6, 6], [1, 1], interactive=True)
    assert game.models("b") == 2
