"""Battles on a mission, in any game."""

from functools import cache
from random import Random

import pytest

from rules_core.engine.log import Log
from rules_core.engine.summary import summarise
from rules_core.registry import ruleset_named
from tests.rules_core.blind_play import a_force

GAMES = ("titanicus-2018", "titan-legions", "titanicus-ii")
in_every_game = pytest.mark.parametrize("game", GAMES)

END = {"type": "end"}
MARKERS = {"name": "Markers", "points": 2, "from_round": 2, "most_a_round": 3}
ATTRITION = {"name": "Attrition", "per": "enemy-points-destroyed", "bands": [[25, 5], [50, 10], [75, 15]]}
SNAKE = {"name": "Head of the Snake", "points": 10, "per": "enemy-leader-destroyed", "side": "red"}
SPINE = {"name": "Hold the Spine", "rounds": 5, "objectives": [MARKERS, ATTRITION, SNAKE]}


@cache
def _force(game, side):
    return a_force(ruleset_named(game), side, Random(1))


def battle(game, mission, *entries, ids=("red", "blue"), **settings):
    sides = [{"id": side, "force": _force(game, side)} for side in ids]
    start = {"type": "start", "ruleset": game, "mission": mission, "sides": sides, **settings}
    return Log.start(ruleset_named(game), start).play(*entries)


def with_objectives(*objectives, **card):
    return {"name": "Trial", "objectives": list(objectives), **card}


def in_round(game, number):
    """The entry that begins that round's last phase."""
    return {"type": "phase", "round": number, "phase": list(ruleset_named(game).battles.phases.labels)[-1]}


def claim(name="Markers", side="red", **more):
    return {"type": "objective", "side": side, "name": name, **more}


def lose(unit):
    return {"type": "destroyed", "unit": unit}


def secret(name, side="red"):
    return {"type": "secret", "side": side, "name": name}


def strike(number):
    return {"type": "correct", "entry": number, "with": None}


def score(log):
    return summarise(log).score


def scored_for(log, objective, side="red"):
    lines = log.ruleset.battles.score(log.state)
    return sum(line.points for line in lines if (line.side, line.why) == (side, objective))


def warned(log):
    return " ".join(log.outcomes[-1].warnings)
