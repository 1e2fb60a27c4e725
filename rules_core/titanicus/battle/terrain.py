"""Terrain that does harm. Where it lies, and what can be stepped over, is settled at the table."""

from rules_core.titanicus.battle.actions import Terrain
from rules_core.titanicus.battle.catastrophe import roll_hits
from rules_core.titanicus.battle.rolls import Rolls
from rules_core.titanicus.battle.shields import take_hits
from rules_core.titanicus.battle.terms import Doom, Dooms, Hits
from rules_core.titanicus.battle.titan import Table, Titan, check_standing, is_titan

DANGEROUS_STRENGTH = 3


def steps_over(titan: Titan) -> str:
    return f'It can step over Blocking terrain under {titan.figures.scale / 2:g}" high and no wider than its base.'


def meet_terrain(scene: Table, entry: Terrain) -> Dooms:
    unit, dice = scene.unit(entry.unit), Rolls(scene.dice, entry.unit)
    scene.summary = f"{unit.name} meets {entry.kind.capitalize()} terrain."
    check_standing(scene, unit)
    if entry.kind == "dangerous":
        yield from cross_dangerous(scene, dice, unit.id, entry.inches)
    elif entry.kind == "blocking":
        yield from hit_blocking(scene, dice, unit.id)
    elif is_titan(unit):
        yield Doom(unit.id, None, dice)
    else:
        scene.lose(unit.id, None, by=None, dice=dice)


def cross_dangerous(scene: Table, dice: Rolls, unit_id: str, inches: float) -> Dooms:
    strength, cause = DANGEROUS_STRENGTH + int(inches), f'{inches:g}" of Dangerous terrain'
    hit = Hits(count=1, strength=strength, cause=cause, bypass=True, arc="front", location="legs")
    return take_hits(scene, dice, unit_id, hit)


def hit_blocking(scene: Table, dice: Rolls, unit_id: str) -> Dooms:
    return roll_hits(scene, dice, unit_id, Hits(count=1, strength=None, cause="Blocking terrain", bypass=True))
