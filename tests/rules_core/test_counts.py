"""An action that is entered by counts does what the same dice do singly, and its lines invent no face."""

from random import Random

import pytest
from msgspec.structs import replace

from rules_core import dice
from rules_core.boons import Boon
from rules_core.engine.corrections import action_of
from rules_core.engine.log import Log
from rules_core.refusal import Refusal
from rules_core.registry import ruleset_named
from rules_core.titan_legions.battle.units import BROKEN
from rules_core.titanicus.battle.weapon_traits.table import TRAITS
from rules_core.titanicus.figures import Trait
from tests.rules_core import blind_play
from tests.rules_core.titanicus.battle import random_play
from tests.rules_core.titanicus.battle.support import duel, gun, reaver, warlord
from tests.rules_core.two_ways import Table, finished

ROLLS = ("hit", "save", "armour", "repair", "command", "damage", "shield", "morale", "location", "any")


def rerolls(random):
    """Every kind that an honour or a piece of wargear can give, on any roll."""
    return tuple(
        Boon(
            name=f"Knack {on}",
            on=on,
            reroll=random.choice(("all", "failed", "ones", "ones and twos")),
            uses=3 if on == "any" else random.choice((None, None, 3)),
            dice=random.choice((None, None, 1)),
            ask=random.choice(("", "", "Is it near?")),
        )
        for on in random.sample(ROLLS, 3)
    )


def with_rerolls(log, random):
    units = tuple(
        replace(unit, card=replace(unit.card, boons=(*unit.card.boons, *rerolls(random))))
        for unit in log.state.setup.units
    )
    return Log.replay(log.ruleset, replace(log.state.setup, units=units), log.records)


def marks_of(unit, log):
    """Counts take fewer entries than single dice, so a card is broken by an action, and not by one of its answers."""
    number = int(unit.marks.get(BROKEN, 0))
    return unit.marks | ({BROKEN: action_of(log.records[number - 1].entry, number)} if number else {})


def standing(log):
    state = log.state
    units = {
        name: (unit.tracks, marks_of(unit, log), unit.loss and unit.loss.fate) for name, unit in state.units.items()
    }
    return units, state.marks, state.phase


def both_ways(log, entry, seed, monkeypatch):
    """The log after the action, and how many of its rolls were counted."""
    table = Table(seed)
    try:
        singly, _ = finished(log, entry, seed, table.singly)
    except Refusal:  # A form that is filled in blindly may contradict itself.
        return log, 0
    counted, asked = finished(log, entry, seed, table.by_counts)
    assert standing(counted) == standing(singly), "\n".join(singly.outcomes[-1].lines + counted.outcomes[-1].lines)

    # If a line or a question named a face that nobody said, it would change with the face that stands in for a count.
    read = dice._read_counts

    def highest(*given):
        return tuple(
            dice.Counted(die.row.faces[-1], die.row) if isinstance(die, dice.Counted) else die for die in read(*given)
        )

    with monkeypatch.context() as patch:
        patch.setattr(dice, "_read_counts", highest)
        other, asked_again = finished(log, entry, seed, table.by_counts)
    assert [question.text for question in asked_again] == [question.text for question in asked]
    assert other.outcomes[-1] == counted.outcomes[-1]
    return counted, table.counted


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("ruleset", ["titanicus-2018", "titan-legions", "titanicus-ii"])
def test_counts_do_what_the_same_dice_do_singly(ruleset, seed, monkeypatch):
    game, random = ruleset_named(ruleset), Random(seed)
    sides = [{"id": side, "force": blind_play.a_force(game, side, random)} for side in ("red", "blue")]
    start = {"type": "start", "ruleset": ruleset, "sides": sides}
    if ruleset == "titanicus-2018":
        start["rules"] = "advanced"
        if seed % 2:
            start["sides"] = [random_play.a_force(side, random) for side in ("red", "blue")]
    log, rolls = with_rerolls(Log.start(game, start), random), 0
    for number in range(80):
        if entry := blind_play.an_entry(log, random):
            log, counted = both_ways(log, entry, f"{seed} {number}", monkeypatch)
            rolls += counted
    assert rolls > 10


@pytest.mark.parametrize("trait", sorted(TRAITS))
def test_counts_do_what_single_dice_do_with_every_weapon_trait(trait, monkeypatch):
    for seed in range(6):
        random = Random(f"{trait} {seed}")
        beside = random.choice([(), ("ordnance",), ("rending",), ("rapid",)])
        weapon = gun("Gun", 4, random.randint(4, 10), (12, 24), (1, 0), Trait(trait, 1), *beside)
        game = duel(warlord(left=weapon), reaver(), "advanced", shields=random.choice((0, 0, 3)))
        attack = {"type": "attack", "unit": "a", "weapon": "left", "target": "b", "override": "Agreed"}
        attack |= {"range": "close" if trait == "melee" else "short"}
        attack |= {"options": ["maximal-fire"]} if trait == "maximal-fire" else {}
        log = with_rerolls(game.log, random)
        assert both_ways(log, attack, seed, monkeypatch)[0] is not log
