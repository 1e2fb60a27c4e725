from random import Random

import pytest

from rules_core.battle.namesakes import unit_label
from rules_core.battle_files.files import read_battle, write_battle
from rules_core.engine.log import Log
from rules_core.titanicus.catalogue.loader import shipped_document
from rules_core.titanicus.ruleset import TITANICUS

ARMS = {"left": "Gatling Blaster", "right": "Laser Blaster", "carapace": "Apocalypse Missile Launcher"}
SIX = [1, 1, 1, 1, 1, 1]


def side(name, unit, *, maniple=None, honours=(), legio=None, **more):
    titan = {"id": unit, "class": "Reaver", "weapons": ARMS, "crew": {"honours": list(honours)}, **more}
    if maniple:
        return {"id": name, "force": {"maniples": [{"type": maniple, "legio": legio, "units": [titan]}]}}
    return {"id": name, "force": {"reinforcements": [titan | {"legio": legio}]}}


def battle(foe=None, **own):
    sides = [side("red", "a", **own), side("blue", "b", **(foe or {}))]
    return Log.start(TITANICUS, {"type": "start", "ruleset": TITANICUS.id, "rules": "advanced", "sides": sides})


def attack(answers=None, **more):
    entry = {"type": "attack", "unit": "a", "weapon": "left", "target": "b", "range": "long"}
    return entry | {"answers": answers or {}} | more


def adjust(unit, **tracks):
    return {"type": "adjust", "unit": unit, "set": tracks}


def order(name, **answers):
    return {"type": "order", "unit": "a", "order": name, "answers": answers}


def hits(**more):
    return {"type": "hits", "unit": "a", "strength": 10, "location": "body", "bypass": True, **more}


def asked(log, entry):
    return log.play(entry).state.pending.question


def said(log):
    assert log.state.pending is None
    return " ".join(log.outcomes[-1].lines)


def terminal(log):
    return TITANICUS.battles.terminal(log.state, log.state.units["a"]).in_force


@pytest.mark.parametrize(
    ("own", "foe", "entry", "shown"),
    [
        ({"honours": ["Marksmanship"]}, {}, attack(aim="body"), "+1 Marksmanship"),
        ({"honours": ["Turbo Weapons"]}, {}, attack({"hit": [6] * 6, "location": "body"}), "Strength 6"),
        ({}, {"honours": ["Heavy Armour"]}, attack({"hit": [6] * 6, "location": "body"}), "-1 Heavy Armour"),
        ({"honours": ["Legend"]}, {}, order("charge"), "+1 Legend"),
        ({"seniores": True}, {}, order("charge"), "+2 Princeps Seniores"),
        ({"maniple": "Myrmidon"}, {}, order("first-fire"), "2+ (whatever the modifiers)"),
        ({"maniple": "Myrmidon"}, {}, order("charge"), "4+"),
        ({"maniple": "Ferrox"}, {}, attack({"hit": [6] * 6, "location": "body"}, range="close"), "+1 Knife Fighters"),
        ({"wargear": ["Gravitic Sensor Array"]}, {}, attack(cover=50), "+1 Gravitic Sensor Array"),
        ({"wargear": ["Hunting Auspex"]}, {}, attack({"hunting-auspex/applies": "yes"}, cover=50), "4+"),
        ({"wargear": ["Hunting Auspex"]}, {}, attack({"hunting-auspex/applies": "yes"}), "3+ (BS 3+)"),
        ({"wargear": ["Multiple Warhead Launchers"]}, {}, attack(weapon="carapace"), "10 dice"),
        ({"wargear": ["Multiple Warhead Launchers"]}, {}, attack(), "6 dice"),
        ({}, {"wargear": ["Remains of the Fallen"]}, order("charge", **{"remains-of-the-fallen/applies": "yes"}), "5+"),
        ({}, {"wargear": ["Remains of the Fallen"]}, order("charge"), "4+"),
        ({}, {}, attack(modifiers={"hit": {"amount": -2, "for": "Smoke"}}), "5+ (BS 3+, -2 manual modifier)"),
        ({}, {}, hits(modifiers={"armour": {"amount": 1}}), "+1 manual modifier"),
        ({}, {}, order("charge") | {"modifiers": {"command": {"amount": -3}}}, "7+"),
        ({"legio": "Fortidus"}, {}, order("charge") | {"modifiers": {"command": {"amount": -3}}}, "4+"),
    ],
)
def test_a_special_rule_shows_in_the_score_needed(own, foe, entry, shown):
    assert shown in asked(battle(foe, **own).play(adjust("b", shields=0)), entry).text


def test_heavy_shielding_helps_only_against_light_weapons():
    log = battle({"honours": ["Heavy Shielding"]})
    assert "+1 Heavy Shielding" in asked(log, attack({"hit": [6] * 6})).text
    assert "Heavy Shielding" not in asked(log, attack({"hit": [6] * 3}, weapon="right")).text


def test_figures_are_changed_as_the_battle_starts():
    plain = battle().state.units["a"].figures
    plated = battle(wargear=["Gravatus Plating"]).state.units["a"].figures
    assert (plated.body.direct, plated.legs.direct, plated.head, plated.speed) == (11, 12, plain.head, (5, 8))
    honoured = battle(honours=["Very Fast", "Increased Shielding"]).state.units["a"]
    assert (honoured.figures.speed, honoured.tracks["shields"]) == ((8, 11), len(plain.shields) + 1)


def test_berserker_re_rolls_only_the_misses_within_two_inches():
    log = battle(honours=["Berserker"])
    assert asked(log, attack({"hit": [1, 1, 6, 6, 6, 6]}, range="close", interactive=True)).count == 2
    assert asked(log, attack({"hit": [1, 1, 6, 6, 6, 6]}, interactive=True)).name == "save"


def test_emergency_reactor_shutdown_re_rolls_only_a_meltdown():
    log, entry = battle(honours=["Emergency Reactor Shutdown"]), {"type": "catastrophe", "unit": "a"}
    saved = log.play(entry | {"answers": {"catastrophe": [10], "catastrophe-again": [1]}})
    assert saved.state.units["a"].loss.fate == "silenced"
    assert asked(log, entry | {"answers": {"catastrophe": [10]}, "interactive": True}).name == "catastrophe-again"
    blown_up = log.play(entry | {"answers": {"catastrophe": [8]}, "interactive": True}).state
    assert (blown_up.pending, blown_up.units["a"].loss.fate) == (None, "blown-up")


@pytest.mark.parametrize(
    ("own", "entry", "name"),
    [
        ({"honours": ["Lightning Reflexes"]}, {"type": "phase", "round": 1, "phase": "combat"}, "Lightning Reflexes"),
        ({"honours": ["Tactical Genius"]}, {"type": "phase", "round": 1, "phase": "movement"}, "Tactical Genius"),
        ({"honours": ["Trample"]}, {"type": "move", "unit": "a"}, "Trample"),
    ],
)
def test_a_rule_that_is_not_automatic_reminds_at_its_moment(own, entry, name):
    log = battle(**own)
    assert name in said(log.play(entry))
    assert name not in said(log.play(order("charge", command=[10])))
    assert any(line.startswith(name) and line.endswith("Apply it yourself.") for line in terminal(log))


def test_the_terminal_says_what_is_automatic_and_lists_each_rule_once():
    lines = terminal(battle(wargear=["Reinforced Plating", "Bastion Shielding"]))
    assert [line for line in lines if "Reinforced" in line] == [
        "Reinforced Plating: -1 to armour rolls against it. Automatic."
    ]
    assert any(line.endswith("Automatic, once you confirm it. 1 left.") for line in lines)


def test_a_fact_of_the_table_is_asked_once_at_the_table_and_is_a_no_in_a_file():
    log = battle(legio="Gryphonicus").play(adjust("b", shields=0))
    assert asked(log, attack()).name == "hit"
    assert asked(log, attack(interactive=True)).name == "a/lust-for-glory/applies"
    answers = {"a/lust-for-glory/applies": "yes", "hit": [1, 2, 2, 2, 2, 2], "hit-again": [6], "location": "body"}
    assert "+1 Lust for Glory" in asked(log, attack(answers)).text


def test_counted_misses_are_not_taken_for_ones():
    assert asked(battle(legio="Gryphonicus"), attack()).alike["natural 1"] == (1,)


def test_a_use_for_each_round_comes_back_with_the_next():
    again = attack({"hit": SIX, "hit-again": [1]})
    log = battle(seniores=True, trait="Favoured by Fortune").play({"type": "phase", "round": 1, "phase": "combat"})
    log = log.play(again)
    spent = said(log.play(attack({"hit": SIX}, interactive=True)))
    assert "0 hits" in spent
    assert "Favoured by Fortune" not in spent
    assert "Favoured by Fortune" in said(log.play({"type": "phase", "round": 2, "phase": "combat"}).play(again))


def test_a_free_push_rolls_no_reactor_die():
    move = {"type": "move", "unit": "a", "options": ["power-to-locomotors"]}
    assert "uses Motive Sub-reactor" in said(battle(wargear=["Motive Sub-reactor"]).play(move))
    assert asked(battle(), move).name == "reactor"


def test_scorched_earth_trades_heat_for_strength():
    log = battle(maniple="Extergimus").play(adjust("b", shields=0))
    log = log.play(attack({"scorched-earth/applies": "yes", "hit": [6, *SIX[1:]], "location": "body", "armour": [2]}))
    assert "Strength 7" in said(log)
    assert log.state.units["a"].tracks["reactor"] == 3


def test_secondary_plating_softens_only_the_first_critical_hit():
    log = battle(wargear=["Secondary Plating"]).play(hits(count=2, answers={"armour": [6, 6]}))
    assert log.state.units["a"].tracks["body.critical"] == 1


def test_an_ignored_critical_effect_is_not_suffered():
    wounded, check = adjust("a", head={"critical": 3}), {"type": "command", "unit": "a"}
    assert "fails with no die" in said(battle().play(wounded).play(check))
    assert asked(battle(legio="Venator").play(wounded), check).name == "command"


def test_repair_rules_change_scores_dice_and_venting():
    repair = {"type": "repair", "unit": "a", "spend": ["vent"]}
    hot = adjust("a", reactor=3)
    for own, roll, reactor in (
        ({"legio": "Crucius"}, [6, 2, 2], 1),
        ({"wargear": ["Reactor Fetters"]}, [3, 1, 1], 2),
        ({"seniores": True, "trait": "Devoted Servant of the Machine"}, [3, 1, 1], 2),
        ({"wargear": ["Preternatural Regeneration"]}, [1, 1, 1, 1, 4], 2),
    ):
        log = battle(**own).play(hot).play(repair | {"answers": {"repair": roll}})
        assert log.state.units["a"].tracks["reactor"] == reactor


def every_card():
    cards = shipped_document()
    for kind, holding in (
        ("legios", lambda card: {"legio": card["name"]}),
        ("maniples", lambda card: {"maniple": card["name"]}),
        ("personal_traits", lambda card: {"seniores": True, "trait": card["name"], "legio": card.get("legio")}),
        (
            "wargear",
            lambda card: {"upgrades": {"left": [card["name"]]}} if "upgrades" in card else {"wargear": [card["name"]]},
        ),
    ):
        yield from (pytest.param(holding(card), id=card["name"]) for card in cards[kind])


@pytest.mark.parametrize("own", list(every_card()))
def test_every_card_plays_on_both_sides_with_each_question_answered_yes(own):
    log, chance = battle(own, **own).play(adjust("a", reactor=2)), Random(1)
    for entry in (order("charge"), attack(), attack(range="close"), {"type": "repair", "unit": "a", "spend": []}):
        log = log.play(entry | {"interactive": True, "override": "To try it"})
        while pending := log.state.pending:
            question = pending.question
            faces = [chance.randint(1, question.sides) for _ in range(question.count)] if question.sides else None
            answer = faces if question.kind == "dice" else question.options[-1].value
            log = log.play({"type": "answer", "entry": pending.entry, "answers": {question.name: answer}})
    assert read_battle(write_battle(log)).state == log.state


def test_a_rules_chip_names_the_claimed_target_and_gives_the_figure():
    claim = {"a/lust-for-glory/claim": "b", "hit": [2] * 6}
    log = battle(legio="Gryphonicus").play(attack(claim, interactive="brief"))
    chip, *_ = TITANICUS.battles.terminal(log.state, log.state.units["a"]).chips
    assert (chip.label, chip.tone) == (f"Lust for Glory: {unit_label(log.state, 'b')}", "plain")
    assert "+1 to its armour rolls (against a Titan)." in chip.summary
