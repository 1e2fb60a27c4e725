"""The least game that the shared engine can play: walkers with a hull, who shoot two dice and may re-roll misses."""

from msgspec import Struct

from rules_core.battle.entries import Entry
from rules_core.battle.phases import Phases
from rules_core.battle.state import Track
from rules_core.crews.honours import crew_from
from rules_core.crews.records import FATES, WrittenCrew
from rules_core.documents import convert
from rules_core.engine.log import Log
from rules_core.forces import Card, ForceReport
from rules_core.forms import Terminal
from rules_core.missions.library import common_library
from rules_core.ruleset import BattleRules, Ruleset


class Walker(Struct, frozen=True):
    hull: int


class Shoot(Entry, frozen=True, kw_only=True, tag="shoot"):
    unit: str
    target: str


class ToyForces:
    def check(self, force, *, mission=None):
        return ForceReport(name="", points=0, limit=None, legal=True, units=(), faults=(), warnings=())

    def missions(self):
        return common_library()

    def stratagem_budget(self, force, opponent):
        return None

    def club_cards(self):
        return ()

    def muster(self, force):
        return tuple(
            Card(
                id=name,
                name=name,
                kind="Walker",
                points=100,
                worth=5,
                figures=Walker(hull=3),
                crew=crew_from(convert(crew, WrittenCrew, "The crew")),
            )
            for name, crew in force["walkers"].items()
        )


def _shoot(scene, entry):
    shooter, target = scene.unit(entry.unit), scene.unit(entry.target)
    if shooter.loss:
        scene.forbid("destroyed", f"{shooter.name} is destroyed.", source="Wrecks")
    scene.summary = f"{shooter.name} shoots {target.name}."
    hits = _successes(scene, "hit", 2)
    hits += _successes(scene, "hit-reroll", 2 - hits, optional=True)
    if not target.tracks["damage"]:  # Only an unharmed walker has its shield.
        hits -= _successes(scene, "save", hits)
    scene.move(target.id, "damage", hits)
    if hits and scene.unit(target.id).tracks["damage"] == target.figures.hull:
        scene.lose(target.id, FATES["fell"], by=shooter.id, dice=scene.dice)


def _successes(scene, name, count, optional=False):
    roll = scene.dice.pool(
        name, f"{count} dice, 4+", count=count, sort=lambda face: "pass" if face >= 4 else "fail", optional=optional
    )
    return sum(face >= 4 for face in roll)


class ToyBattles(BattleRules):
    phases = Phases({"combat": "Combat"})
    steps = {Shoot: _shoot}
    questions = frozenset({"hit", "hit-reroll", "save"})

    def tracks(self, figures):
        return {"damage": Track(high=figures.hull)}

    def open(self, scene):
        scene.say("The walkers deploy.")

    def terminal(self, state, unit):
        return Terminal()


TOY = Ruleset(id="toy", name="Toy", figures=Walker, forces=ToyForces(), battles=ToyBattles())


def toy_battle(**crews):
    """Ant and Ape against Bee. A keyword gives that walker's crew."""
    sides = {"red": ("ant", "ape"), "blue": ("bee",)}
    seats = [
        {"id": side, "force": {"walkers": {name: crews.get(name, {}) for name in names}}}
        for side, names in sides.items()
    ]
    return Log.start(TOY, {"type": "start", "ruleset": "toy", "sides": seats})


def shoot(unit="ant", target="bee", **answers):
    return {
        "type": "shoot",
        "unit": unit,
        "target": target,
        "answers": {name.replace("_", "-"): faces for name, faces in answers.items()},
    }


def answer(entry, **answers):
    return {"type": "answer", "entry": entry, "answers": shoot(**answers)["answers"]}


def correct(entry, replacement=None):
    return {"type": "correct", "entry": entry, "with": replacement}


def damage(log, unit="bee"):
    return log.state.units[unit].tracks["damage"]
