"""Terrain that does harm. Where it lies, and what can be stepped over, is settled at the table."""

from collections.abc import Iterator
from typing import Literal

from rules_core.battle.entries import Entry
from rules_core.battle.entry_kinds import EntryKind
from rules_core.forms import EntryForm, Field, Option
from rules_core.titanicus.battle.attack.other_hits import roll_hits
from rules_core.titanicus.battle.attack.shields import take_hits
from rules_core.titanicus.battle.entry_fields import Inches
from rules_core.titanicus.battle.hits import Hits
from rules_core.titanicus.battle.interruptions import Interruptions, PendingCatastrophe
from rules_core.titanicus.battle.unit_dice import UnitDice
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
    strength, cause = DANGEROUS_STRENGTH + int(inches), f'{inches:g}" of Dangerous terrain'
    hit = Hits(count=1, strength=strength, cause=cause, bypass=True, arc="front", location="legs")
    return take_hits(scene, dice, unit_id, hit)


def hit_blocking(scene: TitanScene, dice: UnitDice, unit_id: str) -> Interruptions:
    return roll_hits(scene, dice, unit_id, Hits(count=1, strength=None, cause="Blocking terrain", bypass=True))


def _forms(state: TitanState, unit: Titan) -> Iterator[EntryForm]:
    if advanced(state):
        fields = (
            Field(name="kind", label="Terrain", value="dangerous", options=_HARMFUL, required=True),
            Field(name="inches", label="Full inches of Dangerous terrain crossed", kind="number"),
        )
        yield EntryForm("Harmed by terrain", {}, fields)


TERRAIN = EntryKind(Terrain, meet_terrain, unit_forms=_forms)
