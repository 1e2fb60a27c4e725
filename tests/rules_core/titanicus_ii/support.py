"""Test cards, and a battle of `a`, `a2` and `a3` (red) against `b` and `b2` (blue)."""

import pytest

from rules_core.engine.log import Log
from rules_core.refusal import Refusal
from rules_core.ruleset import Ruleset
from rules_core.titanicus_ii.ruleset import TITANICUS_II

WEAPONS = [
    {"name": "Gatling", "range": 45, "shots": 4, "strength": 5},
    {"name": "Six", "range": 45, "shots": 6, "strength": 5},
    {"name": "Keen", "range": 45, "shots": 3, "strength": 5, "accuracy": 1},
    {"name": "Light", "range": 45, "shots": 1, "strength": 2},
    {"name": "Medium", "range": 45, "shots": 1, "strength": 6},
    {"name": "Heavy", "range": 45, "shots": 1, "strength": 9},
]
BLADES = [
    {"name": "Quick", "range": 0, "shots": 1, "strength": 9, "swiftness": 2, "accuracy": 1},
    {"name": "Slow", "range": 0, "shots": 1, "strength": 9, "swiftness": 1},
]
PLAIN = {
    "name": "Plain",
    "points": 500,
    "size": "scout",
    "speed": 25,
    "man": 2,
    "gunnery": 4,
    "ccs": 4,
    "shields": 2,
    "repair_dice": 8,
    "strength": 6,
    "mounts": [*({"name": gun["name"].lower(), "weapon": gun["name"]} for gun in WEAPONS), {"name": "hand"}],
}
CHART = {
    "name": "Chart",
    "rows": [
        {"location": "legs", "score": 2, "result": "damaged", "text": "Limps."},
        {"location": "weapon", "score": 1, "result": "damaged"},
        {"location": "reactor", "score": 1, "result": "meltdown"},
    ],
}
CARDS = {"titans": [PLAIN], "weapons": WEAPONS + BLADES, "charts": [CHART]}
CATALOGUE = {"version": "1"} | {kind: [card | {"source": "house"} for card in cards] for kind, cards in CARDS.items()}
GAME = Ruleset(
    TITANICUS_II.id,
    TITANICUS_II.name,
    TITANICUS_II.figures,
    TITANICUS_II.forces.with_cards(CATALOGUE),
    TITANICUS_II.battles,
)


def bare(location, **values):
    """No shields, and every hit from the front strikes this location, at Armour 9."""
    front = [{"roll": 1, "location": location, "armour": 9}]
    return {"values": {"shields": 0, "chart": "Chart", "front": front, **values}}


def battle(rules="basic", **changes):
    def side(name, *ids):
        return {"id": name, "force": {"cards": [{"id": at, "card": "Plain", **changes.get(at, {})} for at in ids]}}

    sides = [side("red", "a", "a2", "a3"), side("blue", "b", "b2")]
    return Log.start(GAME, {"type": "start", "ruleset": GAME.id, "rules": rules, "sides": sides})


def shot(weapon="gatling", answers=None, **facts):
    return {"type": "attack", "unit": "a", "weapon": weapon, "target": "b", "answers": answers or {}, **facts}


def phase(name, number=1):
    return {"type": "phase", "round": number, "phase": name}


def move(unit, distance, **more):
    return {"type": "move", "unit": unit, "distance": distance, **more}


def contact(unit, target, **more):
    return {"type": "contact", "unit": unit, "target": target, **more}


def asked(log):
    return log.state.pending.question


def said(log):
    return " ".join(log.outcomes[-1].lines)


def tracks(log, unit="b"):
    return log.state.units[unit].tracks


def refusal(log, *entries):
    """The code with which the last entry is refused."""
    log = log.play(*entries[:-1])
    with pytest.raises(Refusal) as caught:
        log.play(entries[-1])
    return caught.value.code
