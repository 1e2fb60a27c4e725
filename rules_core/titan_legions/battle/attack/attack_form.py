"""The form for firing one weapon."""

from collections.abc import Iterator
from typing import get_args

from msgspec.structs import replace

from rules_core.battle import goes
from rules_core.forms import EntryForm, Field, Option
from rules_core.names import counted
from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.attack import still_to_fire
from rules_core.titan_legions.battle.attack.declaration import Cover
from rules_core.titan_legions.battle.attack.to_hit import carries
from rules_core.titan_legions.battle.contact import kept_from_firing, pinned_by
from rules_core.titan_legions.battle.damage.buildings import Building
from rules_core.titan_legions.battle.damage.locations import ARC_FIELD, location_options
from rules_core.titan_legions.battle.units import State, Unit
from rules_core.titan_legions.figures import Weapon


def _options(values: tuple[str, ...]) -> tuple[Option, ...]:
    return tuple(Option(value, value.capitalize()) for value in values)


def attack_form(state: State, unit: Unit, mount: str) -> EntryForm | None:
    """None for a weapon that cannot shoot now."""
    weapon, foe = unit.figures.weapons[mount], state.opponent_of(units.commanded_by(unit))
    enemies = [enemy for enemy in state.survivors(foe) if enemy.id != unit.id]
    empty = unit.tracks.get(f"{mount}.charge") == 0
    if unit.loss or empty or not enemies or not weapon.shots or units.weapon_state(unit, mount) != "ready":
        return None
    if kept_from_firing(state, unit, mount):
        return None
    last = goes.last_attack(unit, enemies)
    in_the_open = (enemy for enemy in enemies if units.ABOARD not in enemy.marks and not pinned_by(state, enemy))
    attackers = [enemy.id for enemy in pinned_by(state, unit) if enemy in enemies]
    target = attackers[0] if attackers else last.get("target") or next(in_the_open, enemies[0]).id
    fields = (
        Field(
            name="target",
            label="Target",
            options=units.unit_options(enemies),
            value=target,
            required=True,
            control="unit",
        ),
        *_shot_fields(unit, mount),
        replace(ARC_FIELD, value=last.get("arc", "front")),
        *_weapon_fields(unit, mount, enemies, cover=last.get("cover", "none")),
        *_bystander_fields(state, unit, weapon),
        *_aim_fields([enemy for enemy in enemies if enemy.figures.titan]),
    )
    usual = still_to_fire.is_due(state, unit, mount) and not goes.did(state, unit, goes.DONE)
    return EntryForm(f"Fire {weapon.name}", {"weapon": mount}, fields, usual=usual)


def _shot_fields(unit: Unit, mount: str) -> Iterator[Field]:
    weapon = unit.figures.weapons[mount]
    if len(weapon.shots) > 1 and weapon.special != "cluster-buster":
        shots = tuple(Option(shot.name, shot.name.capitalize(), str(shot)) for shot in weapon.shots)
        likeliest = (still_to_fire.shots(unit, mount) or weapon.shots)[0].name
        yield Field(name="shot", label="Shot", options=shots, value=likeliest, required=True, control="chips")


def _weapon_fields(unit: Unit, mount: str, enemies: list[Unit], *, cover: str) -> Iterator[Field]:
    weapon = unit.figures.weapons[mount]
    formations = tuple(enemy.id for enemy in enemies if not enemy.figures.titan)
    at_a_formation = (("target", formations),)
    area = any(shot.template for shot in weapon.shots)
    if weapon.special in ("hellstorm", "havoc"):
        most = 4 if weapon.special == "hellstorm" else weapon.ammo or 6
        yield _count("templates", "Templates", "template", most)
    if formations and (area or weapon.special == "pulsar"):
        most = max(map(units.models, enemies))
        yield replace(_count("covered", "Models under the template", "model", most), when=at_a_formation)
    if formations:
        covers = (Option("none", "No cover"), *_options(get_args(Cover)[1:]))
        yield Field(name="cover", label="Cover", options=covers, value=cover, control="menu", when=at_a_formation)
    if units.models(unit) > 1:
        # The log does not know which kinds of stand a mixed formation has lost.
        in_doubt = bool(unit.figures.stands) and units.models(unit) < unit.figures.models
        hint = f"Empty for {units.carrying(unit, mount)}."
        yield Field(name="models", label="Models firing", kind="number", hint=hint, rare=not in_doubt)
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
    yield Field(name="options", label="How it fires", kind="several", options=options, rare=True)


def _count(name: str, label: str, one: str, most: int) -> Field:
    options = tuple(Option(str(count), counted(count, one)) for count in range(1, most + 1))
    return Field(name=name, label=label, options=options, value="1", numeric=True, control="menu")


def _bystander_fields(state: State, unit: Unit, weapon: Weapon) -> Iterator[Field]:
    """Friends too. How many models of each is asked afterwards."""
    if not any(shot.template for shot in weapon.shots):
        return
    others = [other for other in state.survivors() if other.id != unit.id]
    if len(others) > 1:
        options = units.unit_options(others)
        yield Field(name="also", label="Others under the template", kind="several", options=options, rare=True)
    if troops := units.unit_options(other for other in others if not other.figures.titan):
        yield Field(name="occupants", label="Inside the building", kind="several", options=troops, rare=True)


def _aim_fields(titans: list[Unit]) -> Iterator[Field]:
    """Only where a template or a chart is in use: otherwise the players say where the hit lands."""
    rolled_for = (titan for titan in titans if titan.figures.grids or titan.figures.chart)
    places = {place.value: place for titan in rolled_for for place in location_options(titan)}
    if places:
        options = tuple(Option(place.value, place.label) for place in places.values())
        yield Field(name="hidden", label="Locations behind cover", kind="several", options=options, rare=True)
