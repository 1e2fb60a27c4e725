"""Rules that need the shipped cards to show: they have no damage tables, and some have datacards of their own."""

import pytest

from rules_core.crews.careers import Career
from rules_core.crews.ladder import LADDER
from rules_core.engine.result import result_of
from rules_core.refusal import Refusal
from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.emperors import krew
from tests.rules_core.titan_legions.battle.shipped import RULES, battle, do, forms, models, on_page, said, veteran
from tests.rules_core.titan_legions.battle.support import phase

PLANNER = veteran("Slasher Gargant", "Escape Plan", "Accurate", "Heavy Armour")
ROCKETS = veteran("Reaver", carapace="Multiple Rocket Launcher")
ASTRAY = (("scatter", "arrow"), ("distance", 4), ("beneath", []))


def kept_honours(log):
    (unit,) = (each for each in result_of(RULES, log.state).units if each.id == "a")
    return [honour.name for honour in Career(crew=unit.crew, ladder=LADDER).after(unit.service).crew.honours]


@pytest.mark.parametrize(("die", "kept"), [(2, ["Escape Plan", "Heavy Armour"]), (1, ["Heavy Armour"])])
def test_a_kaptin_rolls_his_escape_plan_when_the_krew_is_killed(die, kept):
    replies = ("result", "crew-killed"), ("escape", [die])
    assert (
        kept_honours(on_page(battle(a=PLANNER, b="Reaver"), "a", "Take a damage roll", *replies, location="head"))
        == kept
    )


@pytest.mark.parametrize(("die", "kept"), [(2, ["Escape Plan"]), (1, [])])
def test_a_kaptin_who_has_gone_does_not_roll_again(die, kept):
    log = battle(a=PLANNER, b="Reaver").play(
        do("krew-hit", "a", {"escape": [die]}), do("destroyed", "a", fate="blown-up")
    )
    assert (log.state.pending, kept_honours(log)) == (None, kept)


def test_an_ejector_does_not_save_a_crew_that_is_killed():
    log = battle(a=veteran("Reaver", "Ejector Systems"), b="Reaver").play(do("destroyed", "a", fate="crew-killed"))
    assert (log.state.pending, log.state.units["a"].loss.escaped) == (None, None)


def limping():
    return battle(a="Reaver", b="Reaver").play(do("adjust", "a", set={"locations": {"legs": "damaged"}}))


def test_a_battle_titan_repairs_on_the_score_of_its_table_which_is_asked_once():
    log = on_page(limping(), "a", "Roll repairs", ("legs/repair-score", "3"), ("legs/repair", [2]))
    assert units.condition(log.state.units["a"], "legs") == "damaged"
    log = on_page(log.play(phase(2, "end")), "a", "Roll repairs", ("legs/repair", [3]))
    assert units.condition(log.state.units["a"], "legs") == "intact"


def test_damage_that_its_table_does_not_repair_is_not_offered_again():
    log = on_page(limping(), "a", "Roll repairs", ("legs/repair-score", "never"))
    assert "Roll repairs" not in forms(log.play(phase(2, "end")), "a")


def test_a_scattered_barrage_can_hit_the_building_that_it_was_aimed_at():
    hit = ("building-beneath", "aimed-at"), ("building/hit", [3]), ("building/inside/b/covered", 2)
    replies = (*ASTRAY, *hit, ("building/building-save", 3))
    fields = {"target": "b", "building": "imperial", "occupants": ["b"], "options": ["indirect"]}
    log = on_page(battle(a=ROCKETS, b="Bad Moon Clan"), "a", "Fire Multiple Rocket Launcher", *replies, **fields)
    assert models(log) == 17


def test_a_scattered_barrage_can_hit_a_building_that_nobody_aimed_at():
    hit = ("building-beneath", "ork"), ("building/hit", [3]), ("building/building-save", 5)
    replies = (*ASTRAY, *hit, ("building/inside", ["b"]), ("building/b/models", 3))
    log = battle(a=ROCKETS, b="Bad Moon Clan")
    assert models(on_page(log, "a", "Fire Multiple Rocket Launcher", *replies, target="b", options=["indirect"])) == 16


def test_a_building_falls_once_however_many_templates_cover_it():
    shot = {"weapon": "hellstorm", "templates": 2, "building": "ork", "occupants": {"b": 2}}
    log = battle(a="Imperator", b="Bad Moon Clan").play(
        do("attack", "a", {"hit": [6], "building-save": [1, 1]}, **shot)
    )
    assert (log.state.pending, models(log)) == (None, 17)


def test_a_drifting_vortex_destroys_a_building_in_its_path():
    fired = do("attack", "a", {"scatter": "hit"}, weapon="carapace")
    log = battle(a=veteran("Reaver", carapace="Vortex Missile"), b="Bad Moon Clan").play(fired)
    path = {
        "vortex": [6],
        "distance": [2, 2],
        "beneath": [],
        "building-beneath": "reinforced",
        "building/inside": ["b"],
    }
    assert models(log.play(do("vortex", "a", path))) == 18


@pytest.mark.parametrize(
    ("kind", "weapon", "dice", "needs"), [("attack", "Quake Cannon", {"hit": [3]}, 6), ("swing", "Power Fist", {}, 7)]
)
def test_turbo_weapons_worsen_a_buildings_save(kind, weapon, dice, needs):
    log = battle(a=veteran("Reaver", "Turbo Weapons (right)", right=weapon), b="Reaver")
    log = log.play(do(kind, "a", dice | {"building-save": [2, needs - 3]}, weapon="right", building="reinforced"))
    assert f"{needs}+ on 2D6" in said(log)
    assert "collapses" in said(log)


@pytest.mark.parametrize("carrier", ["Bonebreaka Squadron", "Great Gargant"])
def test_troops_in_a_transport_neither_fire_nor_fight(carrier):
    log = battle(a="Gretchin Mob", a2=carrier, b="Warden Detachment").play(do("embark", "a", carrier="a2"))
    assert units.order(log.state.units["a"]) is None
    assert not {"Fire Gretchin Guns", "Fight in close combat", "Make contact"} & forms(log, "a").keys()
    for entry in (do("attack", "a", weapon="gretchin", target="b"), do("fight", "a", target="b")):
        with pytest.raises(Refusal, match="Disembark first"):
            log.play(entry)
    assert "Fire Gretchin Guns" in forms(log.play(do("disembark", "a")), "a")


def test_troops_aboard_a_mega_gargant_fire_first_at_those_who_would_board_it():
    log = battle(a="Gretchin Mob", a2="Mega-Gargant", b="Goff Clan").play(do("embark", "a", carrier="a2"))
    log = log.play(do("engage", "b", target="a2"), phase(1, "first-fire"))
    log = on_page(log, "a", "Fire Gretchin Guns", ("hit", [1] * 6), target="b")
    assert (log.state.pending, log.outcomes[-1].warnings) == (None, ())


@pytest.mark.parametrize(
    ("card", "readied", "weapon", "dice", "warned"),
    [
        ("Mega-Gargant", do("speed", "a", speed="stop"), "turrets", 5, False),
        ("Mega-Gargant", do("speed", "a", speed="battle-speed"), "turrets", 5, True),
        ("Imperator", do("allocate", "a", {"plasma": [3, 3]}, fire_control="red"), "gun-towers", 4, False),
        ("Imperator", do("allocate", "a", {"plasma": [3, 3]}, fire_control="green"), "bolters", 16, False),
        ("Imperator", do("allocate", "a", {"plasma": [3, 3]}, fire_control="green"), "gun-towers", 4, True),
    ],
)
def test_a_weapon_that_fires_first_may_meet_a_charge(card, readied, weapon, dice, warned):
    shot = do("attack", "a", {"hit": [1] * dice}, weapon=weapon, target="b")
    log = battle(a=card, b="Reaver").play(readied, do("engage", "b", target="a"), shot)
    assert any("pinned" in warning for warning in log.outcomes[-1].warnings) == warned


def cried(dice, **fields):
    log = battle(a=veteran("Phantom", "War Cry"), b="Paladin Detachment").play(do("order", "a", order="charge"))
    return on_page(log, "a", "Make contact", ("war-cry", dice), target="b", **fields)


def test_a_war_cry_rolls_for_each_opponent_and_halves_only_those_that_it_beats():
    log, halved = cried([2, 6, 4]), []
    for _ in range(3):
        log = log.play(do("fight", "a", target="b"))
        while pending := log.state.pending:
            ones = {pending.question.name: [1] * pending.question.count}
            log = log.play({"type": "answer", "entry": pending.entry, "answers": ones})
        halved.append("-2 War Cry" in said(log))
    assert halved == [False, True, False]


def test_the_page_asks_how_many_meet_a_war_cry_and_which_of_them_fights():
    replies = ("b/halved", "yes"), ("fight", [1, 1]), ("defence", [1, 1])
    assert "-2 War Cry" in said(on_page(cried([1, 5], models=2), "a", "Fight in close combat", *replies, target="b"))


def test_each_model_tests_its_nerve_against_a_psychic_assault():
    log = battle(a="Bonebreaka Squadron", b=veteran("Phantom", "Psychic Assault"))
    assert "leaves 2 models out of contact" in said(on_page(log, "a", "Make contact", ("nerve", [1, 4, 3]), target="b"))


def test_trampling_halves_the_ordinary_caf_and_not_a_weapons_bonus():
    log = battle(a=veteran("Chaos Warlord", "Trample", left="Hellblade"), b="Bonebreaka Squadron")
    log = log.play(do("fight", "a", {"fight": [1, 1], "defence": [1, 1]}, target="b", trample=True))
    assert "(+14 CAF, -7 on the move, +3 Hellblade): 12" in said(log)


def test_only_the_kaptin_starts_on_the_bridge():
    gargant = battle(a="Mega-Gargant", b="Reaver").state.units["a"]
    assert (krew.boxes(gargant, "bridge"), len(krew.boxes(gargant))) == ({"bridge-1": "kaptin"}, 10)


def test_each_side_is_led_through_its_own_orders():
    lead = RULES.lead(battle(a="Reaver", b="Warhound").play(phase(1, "orders")).state)
    assert [lead.for_side(side).unit for side in ("red", "blue", None)] == ["a", "b", "a"]
    assert lead.for_side("blue").onward == lead.onward
