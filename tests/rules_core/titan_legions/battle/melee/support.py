"""Battles between units whose figures each test chooses. None of these figures is from a real card."""

from typing import Any

from msgspec.structs import replace

from rules_core.battle.effects import apply
from rules_core.battle.entries import read_entry
from rules_core.battle.state import Fielded, Setup, Side, opening_state
from rules_core.crews.honours import crew_from
from rules_core.crews.records import Berth, WrittenCrew
from rules_core.engine.decide import decide
from rules_core.forces import Card
from rules_core.titan_legions.figures import DamageRow, DamageTable, Figures, Melee, Shot, Weapon
from rules_core.titan_legions.ruleset import TITAN_LEGIONS

RULES = TITAN_LEGIONS.battles
GUN = Weapon(name="Gun", shots=(Shot(range=75, hit=4, modifier=-1),))
ROWS = (DamageRow(roll=1), DamageRow(roll=4, state="damaged", repair=5), DamageRow(roll=6, state="destroyed"))
TABLES = tuple(DamageTable(name=name, rows=ROWS) for name in ("head", "hull", "legs"))


def arm(name="Arm", shots=(), **melee):
    return Weapon(name=name, shots=shots, melee=Melee(**melee))


def titan(*honours, **figures):
    usual: dict[str, Any] = {"size": "battle", "caf": 14, "protection": "void-shields", "move": 15, "tables": TABLES}
    return Figures(name="Titan", **usual | {"weapons": {"left": GUN, "right": GUN}} | figures), honours


def gargant(*honours, **figures):
    return titan(*honours, **{"faction": "ork", "gargant": True, "protection": "power-fields"} | figures)


def eldar(*honours, **figures):
    return titan(*honours, **{"faction": "eldar", "protection": "none"} | figures)


def troops(size="vehicle", **figures):
    usual: dict[str, Any] = {"caf": 4, "models": 3, "break_point": 2, "morale": 4, "weapons": {"gun": GUN}}
    return Figures(name="Troops", size=size, **usual | figures), ()


def _fielded(unit_id, figures, honours):
    mounts = {mount: weapon.name for mount, weapon in figures.weapons.items()}
    berth = Berth(faction=figures.faction, mounts=mounts, tags=("mega-gargant",) if figures.krew else ())
    crew = crew_from(WrittenCrew(honours=honours), figures.faction)
    boons = tuple(boon for honour in crew.honours for boon in RULES.boons(honour, berth))
    figures = RULES.fitted(figures, boons)
    card = Card(id=unit_id, name=unit_id.upper(), kind="", points=0, worth=1, figures=figures, crew=crew, berth=berth)
    return Fielded("red" if unit_id.startswith("a") else "blue", replace(card, boons=boons), RULES.tracks(figures))


class Game:
    """Units whose ids begin with `a` are red, and the rest blue."""

    def __init__(self, **units):
        fielded = tuple(_fielded(unit_id, *unit) for unit_id, unit in units.items())
        sides = (Side("red", "Red", 0), Side("blue", "Blue", 0))
        self.state = opening_state(Setup(ruleset="titan-legions", options={}, sides=sides, units=fielded))

    def __getitem__(self, unit_id):
        return self.state.units[unit_id]

    def play(self, entry_type, answers=None, **fields):
        """Fails if the entry is left waiting for an answer."""
        entry = read_entry({"type": entry_type, "answers": answers or {}, **fields}, RULES.actions)
        outcome = decide(RULES, self.state, entry)
        self.state = apply(self.state, outcome.effects)
        assert self.state.pending is None, self.state.pending
        return outcome

    def fight(self, own, theirs, answers=None, **fields):
        dice = {"fight": own, "defence": theirs, **(answers or {})}
        return self.play("fight", dice, **{"unit": "a", "target": "b"} | fields)

    def order(self, unit_id, order):
        self.play("order", unit=unit_id, order=order)

    def at(self, unit_id, location):
        return self[unit_id].marks.get(f"at {location}", "intact")

    def models(self, unit_id):
        return self[unit_id].tracks["models"]
