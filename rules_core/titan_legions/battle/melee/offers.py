"""Close combat as a terminal offers it."""

from collections.abc import Iterable, Iterator

from rules_core.battle import boons
from rules_core.forms import EntryForm, Field, Option
from rules_core.names import listed
from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.damage.buildings import SAVES
from rules_core.titan_legions.battle.emperors import krew
from rules_core.titan_legions.battle.honours import circumstances
from rules_core.titan_legions.battle.melee.boarding import places
from rules_core.titan_legions.battle.melee.engagement import CAF_HALVED, engaged, pinned_by, small
from rules_core.titan_legions.battle.melee.krew_losses import manned
from rules_core.titan_legions.battle.melee.scores import wielded
from rules_core.titan_legions.battle.melee.swings import FREE_ATTACKS
from rules_core.titan_legions.battle.units import Battle, Fighter

_ROLLS = ("fight", "defence")


def forms(state: Battle, unit: Fighter) -> Iterator[EntryForm]:
    if unit.loss:
        return
    contacts = engaged(state, unit)
    enemies = [*contacts, *(e for e in units.standing(state, state.opponent_of(unit.side)) if e not in contacts)]
    if enemies and state.phase in (None, "movement"):
        yield EntryForm("Move into contact", {"type": "engage", "unit": unit.id}, (_target(enemies),))
        if boons.amounts(unit, "trample", set(circumstances(state, unit))) and (
            underfoot := list(filter(small, enemies))
        ):
            entry = {"type": "fight", "unit": unit.id, "trample": True}
            yield EntryForm("Fight on the move", entry, (_target(underfoot),), _ROLLS)
    if contacts:
        yield EntryForm("Out of contact", {"type": "disengage", "unit": unit.id})
    if state.phase in (None, "close-combat"):
        yield from _fights(unit, [enemy for enemy in enemies if unit.figures.titan or enemy.figures.size != "emperor"])
        yield from _swings(unit, enemies)
        for target in enemies:
            if unit.figures.size == "infantry" and target.figures.size == "emperor":
                yield from _boardings(state, unit, target)
    if boxes := _boxes(unit):
        field = Field(name="box", label="Box", options=boxes, required=True)
        yield EntryForm("Krew are hit", {"type": "krew-hit", "unit": unit.id}, (field,))
    elif unit.figures.gargant and unit.card.crew and unit.card.crew.honours and units.KAPTIN_LOST not in unit.marks:
        yield EntryForm("The Kaptin is killed", {"type": "krew-hit", "unit": unit.id})


def in_force(state: Battle, unit: Fighter) -> Iterator[str]:
    if contacts := engaged(state, unit):
        pinned = ", and pinned" if pinned_by(state, unit) else ""
        yield f"In close combat with {listed((enemy.name for enemy in contacts), 'and')}{pinned}."
    if CAF_HALVED in unit.marks:
        yield f"{unit.marks[CAF_HALVED]}: its CAF is halved for this turn."
    if held := units.occupied(state, unit):
        yield f"Boarders hold {listed(held, 'and')}, so no repair is possible there."


def _fights(unit: Fighter, enemies: list[Fighter]) -> Iterator[EntryForm]:
    if not enemies:
        return
    hint = "Each adds a D6. Left empty, they are counted against a lone model."
    fields = [_target(enemies), _earlier("earlier", "Friends that have fought this model", hint)]
    weapons = unit.figures.weapons
    if guns := tuple(Option(mount, weapons[mount].name, mount) for mount in wielded(unit) if weapons[mount].shots):
        fields.append(Field(name="without", label="Keep for shooting", kind="several", options=guns))
    yield EntryForm("Fight in close combat", {"type": "fight", "unit": unit.id}, tuple(fields), _ROLLS)


def _swings(unit: Fighter, enemies: list[Fighter]) -> Iterator[EntryForm]:
    kinds = tuple(Option(kind, kind.capitalize(), f"Saves on {save}+") for kind, save in SAVES.items())
    for mount, melee in wielded(unit).items():
        name, entry = unit.figures.weapons[mount].name, {"type": "swing", "unit": unit.id, "weapon": mount}
        if melee.special in FREE_ATTACKS and enemies:
            reach = [Field(name="models", label="Models in contact", kind="number", value=1)] * (
                melee.special == "whip"
            )
            yield EntryForm(f"{name}: free attack", entry, (_target(enemies), *reach))
        if melee.building_modifier is not None:
            building = Field(name="building", label="Building", options=kinds, required=True)
            yield EntryForm(f"{name}: strike a building", entry, (building,))


def _boardings(state: Battle, unit: Fighter, target: Fighter) -> Iterator[EntryForm]:
    entry = {"type": "boarding", "unit": unit.id, "target": target.id}
    ganging = (
        _earlier("earlier", "Boarders that have fought this defender"),
        _earlier("earlier_defenders", "Defenders that have fought this boarder"),
    )
    if boxes := _boxes(target):
        box = Field(name="box", label="Krew", options=boxes, required=True)
        yield EntryForm(f"Board {target.name}: fight its krew", entry, (box, *ganging), _ROLLS)
    if garrison := [other for other in units.standing(state) if other.marks.get(units.ABOARD) == target.id]:
        sections = (
            Field(name="section", label="Section", options=_named(("left-bastion", "right-bastion", "fortress"))),
            Field(name="airborne", label="By jump pack, flyer or skimmer", kind="toggle"),
        )
        fields = (_target(garrison, "defender"), *(sections if target.figures.plasma else ()), *ganging)
        yield EntryForm(f"Board {target.name}: fight its troops", entry, fields, _ROLLS)
    if empty := [place for place in places(target) if manned(target).get(place) not in krew.STANDS]:
        where = Field(name="location", label="Location", options=_named(empty), required=True)
        leave = Field(name="leave", label="They leave it", kind="toggle", rare=True)
        yield EntryForm(f"Occupy part of {target.name}", entry | {"type": "occupy"}, (where, leave))


def _target(choices: list[Fighter], name: str = "target") -> Field:
    options = tuple(Option(unit.id, unit.name) for unit in choices)
    return Field(name=name, label=name.capitalize(), options=options, required=True)


def _earlier(name: str, label: str, hint: str = "Each adds a D6.") -> Field:
    return Field(name=name, label=label, kind="number", hint=hint, rare=True)


def _named(values: Iterable[str]) -> tuple[Option, ...]:
    return tuple(Option(value, krew.label(value)) for value in values)


def _boxes(unit: Fighter) -> tuple[Option, ...]:
    return tuple(Option(box, krew.label(box), stand.capitalize()) for box, stand in manned(unit).items())
