"""A firing range: one gunner, with a weapon from the catalogue, and its targets. The targets' figures are made up."""

import tomllib
from functools import cache
from importlib.resources import files

import msgspec

from rules_core.battle.effects import apply
from rules_core.battle.entries import read_entry
from rules_core.battle.state import Fielded, Setup, Side, opening_state
from rules_core.engine.decide import decide
from rules_core.forces import Card
from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.rules import TitanLegionsBattles
from rules_core.titan_legions.figures import Figures, Weapon

RULES = TitanLegionsBattles()
TABLE = [{"roll": 1}, {"roll": 2, "state": "damaged"}, {"roll": 5, "state": "destroyed"}, {"roll": 7, "fate": "fell"}]
BARE = {"size": "battle", "caf": 12}
TITAN = BARE | {
    "locations": [{"name": "head", "save": 2}, {"name": "hull", "save": 2}, {"name": "legs", "save": 3}],
    "grids": [{"facing": "front", "squares": [["", "", "head"], ["", "hull", ""], ["", "legs", ""]]}],
    "tables": [{"name": name, "rows": TABLE} for name in ("head", "hull", "legs")],
}
SHIELDED = TITAN | {"protection": "void-shields", "shields": 2}
GARGANT = TITAN | {"gargant": True, "protection": "power-fields", "shields": 9}
TANKS = {"size": "vehicle", "models": 3, "break_point": 2, "save": 4, "caf": 4}
TROOPS = {"size": "infantry", "models": 6, "break_point": 3}
TRUE_AIM = {"aim-vertical": [3], "aim-horizontal": [3]}


def under(path, answers):
    return {f"{path}/{name}": answer for name, answer in answers.items()}


@cache
def weapons():
    data = files("rules_core.titan_legions.catalogue") / "data"
    sheets = [tomllib.loads(file.read_text()) for file in data.iterdir() if file.name.startswith("weapons-")]
    return {card["name"]: msgspec.convert(card, Weapon) for sheet in sheets for card in sheet["weapons"]}


def _fielded(side, name, figures):
    figures = msgspec.convert({"name": name} | figures, Figures)
    card = Card(id=name, name=name, kind=name, points=0, worth=0, figures=figures, crew=None)
    return Fielded(side, card, RULES.tracks(figures))


class Range:
    def __init__(self, weapon, target, *, spare="Gatling Blaster", gunner=BARE, **others):
        arms = msgspec.to_builtins({"gun": weapons()[weapon], "spare": weapons()[spare]})
        fielded = [_fielded("blue", name, figures) for name, figures in ({"target": target} | others).items()]
        sides = (Side("red", "Red", 0), Side("blue", "Blue", 0))
        gunner = _fielded("red", "gunner", gunner | {"weapons": arms})
        self.state = opening_state(Setup(ruleset="titan-legions", options={}, sides=sides, units=(gunner, *fielded)))

    def log(self, kind, answers=None, /, *, waits=False, **fields):
        entry = read_entry({"type": kind, "answers": answers or {}, **fields}, RULES.actions)
        self.outcome = decide(RULES, self.state, entry)
        self.state = apply(self.state, self.outcome.effects)
        assert waits in (None, bool(self.state.pending)), self.state.pending
        return self

    def fire(self, answers=None, **fields):
        return self.log("attack", answers, **{"unit": "gunner", "weapon": "gun", "target": "target"} | fields)

    def order(self, unit, order):
        marked = msgspec.structs.replace(
            self.state.units[unit], marks=self.state.units[unit].marks | {units.ORDER: order}
        )
        self.state = msgspec.structs.replace(self.state, units=self.state.units | {unit: marked})
        return self

    @property
    def target(self):
        return self.state.units["target"]

    @property
    def gunner(self):
        return self.state.units["gunner"]

    @property
    def harmed(self):
        return units.harmed(self.target)

    @property
    def left(self):
        return units.models(self.target)

    @property
    def warnings(self):
        return " ".join(self.outcome.warnings)
