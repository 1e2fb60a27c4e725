"""Terrain that does harm, and walking into things. Where they lie is settled at the table."""

from collections.abc import Iterator
from typing import Literal

from msgspec import field

from rules_core.battle.entries import Entry
from rules_core.battle.entry_kinds import EntryKind
from rules_core.forms import EntryForm, Field, Option
from rules_core.refusal import Refusal
from rules_core.titanicus.battle import modifiers
from rules_core.titanicus.battle.attack.other_hits import roll_hits
from rules_core.titanicus.battle.attack.shields import take_hits
from rules_core.titanicus.battle.entry_fields import Inches
from rules_core.titanicus.battle.hits import Hits, collision_with
from rules_core.titanicus.battle.interruptions import Interruptions, PendingCatastrophe
from rules_core.titanicus.battle.unit_dice import UnitDice, as_options
from rules_core.titanicus.battle.units.banners import in_play
from rules_core.titanicus.battle.units.checks import check_standing
from rules_core.titanicus.battle.units.titan import Titan, TitanScene, TitanState, advanced, is_titan

DANGEROUS_STRENGTH = 3
_HARMFUL = (
    Option("dangerous", "Dangerous", "A Legs hit at Strength 3, +1 an inch"),
    Option("deadly", "Deadly", "Destroyed"),
)


class Terrain(Entry, frozen=True, kw_only=True, tag="terrain"):
    unit: str
    kind: Literal["dangerous", "deadly", "blocking"] = "dangerous"
    inches: Inches = 0  # Of Dangerous terrain crossed.


def steps_over(titan: Titan) -> str:
    return f'It can step over Blocking terrain under {titan.figures.scale / 2:g}" high and no wider than its base.'


def meet_terrain(scene: TitanScene, entry: Terrain) -> Interruptions:
    unit, dice = scene.unit(entry.unit), UnitDice(scene.dice, entry.unit)
    scene.summary = f"{unit.name} meets {entry.kind.capitalize()} terrain."
    check_standing(scene, unit)
    if entry.kind == "dangerous":
        yield from cross_dangerous(scene, dice, unit.id, entry.inches)
    elif entry.kind == "blocking":
        yield from hit_blocking(scene, dice, unit.id)
    elif is_titan(unit):
        yield PendingCatastrophe(unit.id, None, dice)
    else:
        scene.lose(unit.id, None, by=None, dice=dice)


def cross_dangerous(scene: TitanScene, dice: UnitDice, unit_id: str, inches: float) -> Interruptions:
    if scene.cancels(unit_id, "dangerous terrain"):
        return
    eased = tuple(modifiers.Modifier(*found) for found in scene.amounts(unit_id, "dangerous terrain"))
    strength = max(0, DANGEROUS_STRENGTH + int(inches) + modifiers.total(eased))
    cause = modifiers.explained(f'{inches:g}" of Dangerous terrain', eased)
    hit = Hits(strength=strength, cause=cause, bypass=True, arc="front", location="legs")
    yield from take_hits(scene, dice, unit_id, hit)


def hit_blocking(scene: TitanScene, dice: UnitDice, unit_id: str) -> Interruptions:
    return roll_hits(scene, dice, unit_id, Hits(strength=None, cause="Blocking terrain", bypass=True))


def _forms(state: TitanState, unit: Titan) -> Iterator[EntryForm]:
    if advanced(state):
        fields = (
            Field(name="kind", label="Terrain", value="dangerous", options=_HARMFUL, required=True),
            Field(name="inches", label="Full inches of Dangerous terrain crossed", kind="number"),
        )
        yield EntryForm("Harmed by terrain", {}, fields)


class Collision(Entry, frozen=True, kw_only=True, tag="collision"):
    unit: str
    other: str | None = field(default=None, name="with")  # None is Blocking terrain.


def collide(scene: TitanScene, entry: Collision) -> Interruptions:
    titan, other = scene.unit(entry.unit), scene.unit(entry.other) if entry.other else None
    if other and other.id == titan.id:
        raise Refusal("own_target", f"{titan.name} cannot collide with itself. Name another unit, or none for terrain.")
    scene.summary = f"{titan.name} collides with {other.name if other else 'Blocking terrain'}."
    check_standing(scene, titan)
    dice = UnitDice(scene.dice, titan.id)
    if other is None:
        yield from hit_blocking(scene, dice, titan.id)
        return
    check_standing(scene, other)
    yield from roll_hits(scene, dice, titan.id, collision_with(other))
    yield from roll_hits(scene, dice.of(other.id), other.id, collision_with(titan))


def _collision_forms(state: TitanState, unit: Titan) -> Iterator[EntryForm]:
    others = as_options(in_play(state, but=(unit.id,)))
    met = Field(name="with", label="With", options=others, hint="Leave it empty for Blocking terrain.")
    yield EntryForm("Collision", {}, (met,))


TERRAIN = EntryKind(Terrain, meet_terrain, topic="harm", unit_forms=_forms)
COLLISION = EntryKind(Collision, collide, rolls=("armour",), topic="harm", unit_forms=_collision_forms)
