"""Titans with test figures, so that no change to the catalogue moves a worked result."""

import pytest
from msgspec.structs import replace

from rules_core.battle.effects import Outcome
from rules_core.battle.state import Fielded, Setup, Side
from rules_core.crews.records import Crew
from rules_core.engine.log import Log, Record
from rules_core.engine.summary import summarise
from rules_core.forces import Card
from rules_core.refusal import Refusal
from rules_core.titanicus.figures import Location, TitanFigures, Trait, Weapon
from rules_core.titanicus.ruleset import TITANICUS

RULES = TITANICUS.battles
LEVELS = {
    "head": (("miu-feedback",), ("miu-feedback", "moderati-wounded"), ("moderati-wounded", "princeps-wounded")),
    "body": (("reactor-leak-1",), ("reactor-leak-1", "vsg-burnout"), ("reactor-leak-2", "vsg-burnout")),
    "legs": (("stabilisers-damaged",), ("stabilisers-damaged", "locomotors-seized"), ("immobilised",)),
}


def gun(name, dice, strength, reach, accuracy, *traits):
    return Weapon(
        name=name, dice=dice, strength=strength, short=reach[0], long=reach[1], accuracy=accuracy,
        traits=tuple(Trait(trait) if isinstance(trait, str) else trait for trait in traits),
        disabled_on=10, detonation=((9, 7), (13, 9)), repair=4,
    )  # fmt: skip


LASER = gun("Laser", 3, 8, (16, 32), (0, -1), Trait("shieldbane", draining=True))
GATLING = gun("Gatling", 6, 5, (8, 24), (1, 0), "ordnance")
BOLTER = gun("Bolter", 6, 4, (8, 20), (1, 0), "rapid")
SUNFURY = gun("Sunfury", 4, 8, (12, 24), (0, 0), "maximal-fire")
VOLCANO = gun("Volcano", 1, 10, (30, 60), (0, 0), "blast", "draining")
MISSILES = gun("Missiles", 10, 4, (30, 120), (0, 1), "barrage", "carapace", "paired")
CLAW = gun("Claw", 3, 12, (2, None), (2, 0), "melee", "concussive")
WARP = gun("Warp missile", 1, 0, (20, 80), (1, 2), "carapace", Trait("limited", 1), "warp")
VORTEX = gun("Vortex missile", 1, 0, (20, 80), (0, 0), "vortex")
INFERNO = gun("Inferno", 3, 7, (None, None), (0, 0), "firestorm")


def _chassis(name, numbers, speed, manoeuvre, shields, reactor, armour, weapons):
    heats = {"g": "green", "o": "orange", "r": "red"}
    figures = TitanFigures(
        chassis=name, ballistic_skill=3, speed=speed, manoeuvre=manoeuvre, shields=shields, weapons=weapons,
        reactor=tuple(heats[hole] for hole in reactor),
        **dict(zip(("scale", "command", "weapon_skill", "clades"), numbers, strict=True)),
        **{
            part: Location(direct=a, devastating=b, critical=c, modifiers=tuple(map(int, track)), criticals=levels)
            for (part, levels), (a, b, c, track) in zip(LEVELS.items(), armour, strict=True)
        },
    )  # fmt: skip
    return lambda **swaps: replace(figures, weapons=figures.weapons | swaps)


warhound = _chassis(
    "Warhound", (6, 5, 4, 2), (8, 12), (3, 5), (3, 4, 4), "ggoor",
    ((11, 14, 16, "00123"), (10, 12, 14, "001123"), (10, 13, 15, "001123")),
    {"left": BOLTER, "right": BOLTER},
)  # fmt: skip
reaver = _chassis(
    "Reaver", (8, 4, 4, 3), (6, 9), (2, 3), (3, 3, 4, 4), "gggoor",
    ((11, 14, 17, "000123"), (10, 13, 15, "0001123"), (11, 13, 15, "0001123")),
    {"left": GATLING, "right": LASER, "carapace": WARP},
)  # fmt: skip
warlord = _chassis(
    "Warlord", (10, 3, 5, 4), (4, 6), (1, 2), (3, 3, 3, 4, 4), "ggggoor",
    ((13, 15, 17, "0001123"), (12, 14, 16, "00011223"), (13, 15, 17, "00011223")),
    {"left": CLAW, "right": SUNFURY, "carapace": MISSILES},
)  # fmt: skip


def hurt(damage, critical=0):
    return {"damage": damage, "critical": critical}


class Game:
    """A battle in progress. Entries are given as `game.do("push", unit="a")`."""

    def __init__(self, red, blue, mission="titanic-clash", crew=None, rules="basic"):
        units = tuple(
            Fielded(
                side,
                Card(
                    id=name, name=name.title(), kind=f.chassis, points=0, worth=f.scale, figures=f, crew=crew or Crew()
                ),
                RULES.tracks(f),
            )
            for side, titans in (("red", red), ("blue", blue))
            for name, f in titans.items()
        )
        sides = (Side("red", "Red", 0), Side("blue", "Blue", 0))
        options = {"rules": rules, "mission": mission}
        setup = Setup(ruleset=TITANICUS.id, options=options, sides=sides, units=units)
        self.log = Log.replay(
            TITANICUS, setup, [Record(entry={"type": "start"}, outcome=Outcome(summary=""), version=1)]
        )

    def do(self, kind, answers=None, **fields):
        """Plays an entry that must need nothing more, and returns its outcome."""
        self.begin(kind, answers, **fields)
        assert self.log.state.pending is None
        return self.log.outcomes[-1]

    def begin(self, kind, answers=None, **fields):
        """Plays an entry, and returns the question that it waits for."""
        self.log = self.log.play({"type": kind, "answers": answers or {}, **fields})
        return self.log.state.pending and self.log.state.pending.question

    def set(self, unit, **tracks):
        self.do("adjust", unit=unit, set=tracks)
        return self

    def fire(self, weapon, answers, *, unit="a", target="b", **facts):
        return self.do("attack", answers, unit=unit, weapon=weapon, target=target, **{"range": "long", **facts})

    def terminal(self, unit):
        return RULES.terminal(self.log.state, self.log.state.units[unit])

    @property
    def summary(self):
        return summarise(self.log)

    def __getitem__(self, unit):
        return self.summary.units[unit]


def duel(a, b, rules="basic", **tracks_of_b):
    game = Game({"a": a}, {"b": b}, rules=rules)
    return game.set("b", **tracks_of_b) if tracks_of_b else game


def refused(words):
    return pytest.raises(Refusal, match=words)
