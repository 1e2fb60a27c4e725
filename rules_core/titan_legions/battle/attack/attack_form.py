"""The forms that a terminal offers for shooting, and what it says is in force."""

from collections.abc import Iterator
from typing import get_args

from rules_core.forms import EntryForm, Field, Option
from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.attack.declaration import Building, Cover
from rules_core.titan_legions.battle.attack.shots import VORTEX
from rules_core.titan_legions.battle.attack.special_weapons import HARPOONED
from rules_core.titan_legions.battle.attack.to_hit import carries
from rules_core.titan_legions.battle.damage.defences import kustom_field_up
from rules_core.titan_legions.battle.damage.locations import location_options
from rules_core.titan_legions.battle.units import CONTROLLED, FROZEN, ROOTED, Battle, Fighter
from rules_core.titan_legions.figures import Facing, Weapon


def _options(values: tuple[str, ...]) -> tuple[Option, ...]:
    return tuple(Option(value, value.capitalize()) for value in values)


def _enemies(state: Battle, unit: Fighter) -> list[Fighter]:
    return units.standing(state, state.opponent_of(unit.side))


def _named(fighters: list[Fighter]) -> tuple[Option, ...]:
    return tuple(Option(unit.id, unit.name) for unit in fighters)


_ARC = Field(name="arc", label="Facing struck", options=_options(get_args(Facing)), value="front")


def attack_form(state: Battle, unit: Fighter, mount: str) -> EntryForm | None:
    """None for a weapon that cannot shoot now."""
    weapon, foe = unit.figures.weapons[mount], state.opponent_of(units.commanded_by(unit))
    enemies = [enemy for enemy in units.standing(state, foe) if enemy.id != unit.id]
    empty = unit.tracks.get(f"{mount}.charge") == 0
    if unit.loss or empty or not enemies or not weapon.shots or units.weapon_state(unit, mount) != "ready":
        return None
    fields = (
        Field(name="target", label="Target", options=_named(enemies), value=enemies[0].id, required=True),
        *_weapon_fields(unit, weapon, enemies),
        *_bystander_fields(state, unit, weapon),
        *_aim_fields([enemy for enemy in enemies if enemy.figures.titan]),
    )
    entry = {"type": "attack", "unit": unit.id, "weapon": mount}
    return EntryForm(f"Fire {weapon.name}", entry, fields, rolls=("hit", "save", "damage"))


def _weapon_fields(unit: Fighter, weapon: Weapon, enemies: list[Fighter]) -> Iterator[Field]:
    formations = any(not enemy.figures.titan for enemy in enemies)
    area = any(shot.template for shot in weapon.shots)
    if len(weapon.shots) > 1 and weapon.special != "cluster-buster":
        shots = tuple(Option(shot.name, shot.name.capitalize(), str(shot)) for shot in weapon.shots)
        yield Field(name="shot", label="Shot", options=shots, value=shots[0].value, required=True)
    yield _ARC
    if weapon.special in ("hellstorm", "havoc"):
        yield Field(name="templates", label="Templates", kind="number", value=1)
    if formations and (area or weapon.special == "pulsar"):
        yield Field(name="covered", label="Models under the template", kind="number", value=1)
    if formations:
        hint = "Titans take no cover modifier."
        yield Field(name="cover", label="Cover", options=_options(get_args(Cover)), value="none", hint=hint)
    if units.models(unit) > 1:
        yield Field(name="models", label="Models firing", kind="number", hint="Empty for all of them.")
    if area:
        yield Field(name="building", label="Building covered", options=_options(get_args(Building)), rare=True)
    else:
        yield Field(name="dice", label="Dice at this target", kind="number", hint="To split fire.", rare=True)
    if formations and not area:
        hint = "Empty to let every hit count."
        yield Field(name="each", label="Dice at each model", kind="number", hint=hint, rare=True)
    yield Field(name="range", label="Range in cm", kind="number", hint="Empty if it is in range.", rare=True)
    offered = (
        (area and "direct-only" not in weapon.traits, Option("indirect", "Indirect fire")),
        ("snap-fire" in weapon.traits, Option("snap", "Snap fire")),
        (weapon.special == "pulsar", Option("spread", "Spread over a template")),
        (carries(unit, "observation"), Option("observed", "The observation turret's target")),
        (True, Option("unseen", "Out of sight or arc")),
        (any(enemy.figures.command for enemy in enemies), Option("not-nearest", "A command unit, not the nearest")),
    )
    options = tuple(option for fits, option in offered if fits)
    usual = any(option.value not in ("unseen", "not-nearest") for option in options)
    yield Field(name="options", label="How it fires", kind="several", options=options, rare=not usual)


def _bystander_fields(state: Battle, unit: Fighter, weapon: Weapon) -> Iterator[Field]:
    """Friends too. How many models of each is asked afterwards."""
    if not any(shot.template for shot in weapon.shots):
        return
    others = [other for other in units.standing(state) if other.id != unit.id]
    if len(others) > 1:
        yield Field(name="also", label="Others under the template", kind="several", options=_named(others), rare=True)
    if troops := [other for other in others if not other.figures.titan]:
        yield Field(name="occupants", label="Inside the building", kind="several", options=_named(troops), rare=True)


def _aim_fields(titans: list[Fighter]) -> Iterator[Field]:
    """Only where a template is entered: otherwise the players say where the hit lands."""
    places = {place.value: place for titan in titans if titan.figures.grids for place in location_options(titan)}
    if places:
        options = tuple(Option(place.value, place.label) for place in places.values())
        yield Field(name="hidden", label="Locations behind cover", kind="several", options=options, rare=True)


def forms(state: Battle, unit: Fighter) -> Iterator[EntryForm]:
    """All but its weapons' attacks, which belong on their switches."""
    if VORTEX in unit.marks:
        yield EntryForm("Roll for the vortex", {"type": "vortex", "unit": unit.id})
    if unit.loss:
        return
    by = Field(name="by", label="From", options=_named(_enemies(state, unit)))
    kinds = (
        Option("shot", "A shot"),
        Option("template", "A template"),
        Option("psychic", "A psychic bolt"),
        Option("special", "An attack that moves or freezes"),
    )
    modifiers = tuple(Option(str(amount), str(amount)) for amount in range(0, -7, -1))
    hit = (
        by,
        Field(name="hits", label="Hits", kind="number", value=1),
        Field(name="modifier", label="Save modifier", options=modifiers, value="0", numeric=True),
        _ARC,
        Field(name="damage", label="Damage bonus", kind="number", rare=True),
        Field(name="kind", label="Kind", options=kinds, value="shot", rare=True),
    )
    yield EntryForm("Take hits", {"type": "hit", "unit": unit.id}, hit, rolls=("save", "damage"))
    if unit.figures.titan:
        places = location_options(unit)
        location = Field(name="location", label="Location", options=places, value=places[0].value, required=True)
        yield EntryForm("Take a damage roll", {"type": "damage", "unit": unit.id}, (location, by), rolls=("damage",))
    if units.shields(unit) or unit.figures.psychic_save:
        yield EntryForm("Resist a psychic power", {"type": "psychic", "target": unit.id})
    if kustom_field_up(unit):
        yield EntryForm("Run the kustom field", {"type": "kustom-field", "unit": unit.id})
        yield EntryForm("Switch the kustom field off", {"type": "kustom-field", "unit": unit.id, "off": True})
    if HARPOONED in unit.marks:
        yield EntryForm("Roll for the harpoon", {"type": "harpoon", "unit": unit.id})
    if unit.tracks.get("fires"):
        yield EntryForm("Roll on the Fire Table", {"type": "fire-table", "unit": unit.id})


def in_force(state: Battle, unit: Fighter) -> Iterator[str]:
    turn = state.round
    for mark, text in ((ROOTED, "Its plasma destructor drains it: no move"), (FROZEN, "Immobilised: no action")):
        if (until := int(unit.marks.get(mark, "0"))) >= turn:
            yield f"{text} {'this' if until == turn else 'next'} turn."
    if CONTROLLED in unit.marks:
        yield f"Harpooned: {state.side(unit.marks[CONTROLLED]).name} controls it this turn."
    if kustom_field_up(unit):
        yield "Its kustom force field is running."
    if carries(unit, "corvus"):
        yield "Its Corvus pod saves on 2+ if its arm is hit, and its passengers die with it."
    if carries(unit, "deathstrike"):
        yield "Its Deathstrike cannon halves its move, and fires only straight ahead."
    for mount in unit.figures.weapons:
        if (charge := unit.tracks.get(f"{mount}.charge")) is not None:
            yield f"Plasma blastgun ({mount}): {charge} stored."
