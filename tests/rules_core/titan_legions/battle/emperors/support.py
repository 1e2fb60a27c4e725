"""An Imperator and a Warmonger against a Mega-Gargant and its escort."""

from functools import cache

import pytest

from rules_core.engine.log import Log
from rules_core.refusal import Refusal
from rules_core.titan_legions.ruleset import TITAN_LEGIONS

DRAW = ("nobz", "boyz", "boyz", "boyz", "boyz", "riggers", "riggers", "riggers", "nobz")


@cache
def battle():
    cards = {
        "a": {"imp": "Imperator", "war": "Warmonger", "knights": "Paladin Household"},
        "b": {"mega": "Mega-Gargant", "tanks": "Bonebreaka Squadron"},
    }
    sides = [
        {
            "id": side,
            "force": {
                "ruleset": "titan-legions",
                "name": side,
                "limit": 6000,
                "cards": [{"id": unit, "card": card} for unit, card in army.items()],
            },
        }
        for side, army in cards.items()
    ]
    return Log.start(TITAN_LEGIONS, {"type": "start", "ruleset": "titan-legions", "sides": sides})


def entry(kind, unit, answers=None, **fields):
    return {"type": kind, "unit": unit, "answers": answers or {}, **fields}


def turn(number, phase="orders"):
    return {"type": "phase", "round": number, "phase": phase}


def powered(**allocation):
    return battle().play(entry("allocate", "imp", {"plasma": [6, 6]}, **allocation))


def krewed(*shouts):
    """A Kaptin, 2 Nobz, 4 Boyz on the gun decks and 3 Riggers, behind 9 fields."""
    shouts = shouts or ("waaagh",)
    answers = {f"krew-{number}": stand for number, stand in enumerate(DRAW, start=1)}
    answers |= {f"shout-{number}": shout for number, shout in enumerate(shouts, start=1)}
    return battle().play(entry("krew", "mega", answers | {"fields": [3], "shouts": [len(shouts)]}))


def refused(log, *entries):
    with pytest.raises(Refusal) as refusal:
        log.play(*entries)
    return refusal.value.code


def warnings(log, *entries):
    return log.play(*entries).outcomes[-1].warnings


def terminal(log, unit):
    return TITAN_LEGIONS.battles.terminal(log.state, log.state.units[unit])
