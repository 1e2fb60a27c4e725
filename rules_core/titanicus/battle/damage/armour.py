"""Combat Sequence 5B: hits that no shield stopped."""

from dataclasses import replace
from functools import partial

from rules_core.dice import Counted, rolled
from rules_core.titanicus.battle import modifiers
from rules_core.titanicus.battle.damage import structure
from rules_core.titanicus.battle.damage.armour_roll import (
    WARP_CRITICAL_ON,
    roll_armour,
    tell_grade,
    warp_die,
    warp_effect,
)
from rules_core.titanicus.battle.damage.locations import ARCS, locate, part_label
from rules_core.titanicus.battle.hits import Hits, Struck, internal_hit
from rules_core.titanicus.battle.interruptions import Interruptions, PendingCatastrophe
from rules_core.titanicus.battle.special_rules import facts, resilience
from rules_core.titanicus.battle.unit_dice import UnitDice
from rules_core.titanicus.battle.units.titan import LOCATIONS, Titan, TitanScene, disabled, location
from rules_core.titanicus.battle.units.weapons import weapon_label
from rules_core.titanicus.battle.weapon_traits.table import after_hits
from rules_core.titanicus.figures import Weapon


def strike(scene: TitanScene, dice: UnitDice, unit_id: str, hits: Hits) -> Interruptions:
    before = scene.unit(unit_id)
    part = locate(scene, dice, before, hits)
    if "warp" in hits.traits:
        catastrophic = any(_warp(scene, dice, unit_id, part, hits) for _ in range(hits.count))
    else:
        catastrophic = _roll_armour(scene, dice, unit_id, part, hits)
    resilience.note_scars(scene, before, hits)
    harmed = scene.unit(unit_id).tracks != before.tracks
    after_hits(scene, dice, Struck(unit=unit_id, hits=hits, harmed=harmed, destroyed=catastrophic or bool(before.loss)))
    if catastrophic or (before.loss and harmed):
        yield PendingCatastrophe(unit_id, hits.by, dice)


def _roll_armour(scene: TitanScene, dice: UnitDice, unit_id: str, part: str, hits: Hits) -> bool:
    """Returns whether the damage is Catastrophic, in which case the remaining dice are ignored."""
    target = scene.unit(unit_id)
    side = scene.state.opponent_of(target.side)
    question = f"Which arc of {target.name} is struck"
    arc = hits.arc or dice.choice(dice.name("arc"), question, options=ARCS, side=side, usual="front")
    hits = replace(hits, declared=(*hits.declared, *facts.of_location(target, part)))
    if "fusion" in hits.traits and hits.armour_die > 6 and scene.cancels(unit_id, "fusion"):
        hits = replace(hits, armour_die=6)
    bonuses = modifiers.to_armour(scene, target, part, arc, hits)  # Read once, however the track then moves.
    struck, reading = f"{target.name}, {part_label(target, part)}", partial(_reading, target, part)

    def resolve(total: int | None) -> bool:
        if total is None:
            scene.say("A natural 1 is Superficial.")
        elif part in LOCATIONS:
            hit = structure.grade(location(target.figures, part), total)
            tell_grade(scene, total, hit)
            if hit != structure.SUPERFICIAL and scene.cancels(unit_id, "damage", (part,)):
                return False
            if hit == structure.CRITICAL and scene.cancels(unit_id, "critical hit", (part,)):
                hit = structure.DEVASTATING
            if hit == structure.DEVASTATING and resilience.shrugs_off(scene, dice, unit_id):
                hit = structure.DIRECT
            return structure.suffer_hit(scene, unit_id, part, hit)
        else:
            return _hit_weapon(scene, dice, unit_id, part, total, hits)
        return False

    return roll_armour(scene, dice, hits, bonuses, struck=struck, side=side, reading=reading, resolve=resolve)


def _reading(target: Titan, part: str, total: int) -> str:
    """What a total does. A lower die of the same roll may disable a weapon first, so its reading gives both."""
    if part in LOCATIONS:
        return structure.grade(location(target.figures, part), total)
    weapon = target.figures.weapons[part]
    strength = _detonation(weapon, total)
    if disabled(target, part):
        return f"Detonation ({strength})" if strength else structure.SUPERFICIAL
    if total < weapon.disabled_on:
        return structure.SUPERFICIAL
    return f"Disables, or Detonation ({strength})" if strength else "Disables"


def _detonation(weapon: Weapon, total: int) -> int | None:
    return next((strength for lowest, strength in reversed(weapon.detonation) if total >= lowest), None)


def _hit_weapon(scene: TitanScene, dice: UnitDice, unit_id: str, mount: str, total: int, hits: Hits) -> bool:
    target = scene.unit(unit_id)
    weapon, label = target.figures.weapons[mount], weapon_label(target, mount)
    hit = "The hit" if isinstance(total, Counted) else total
    if disabled(target, mount) and (strength := _detonation(weapon, total)):
        scene.say(f"{hit} detonates the disabled {label}.")
        return _detonate(scene, dice, unit_id, strength, hits)
    if total >= weapon.disabled_on and scene.move(unit_id, f"{mount}.disabled", 1):
        scene.say(f"{hit} disables the {label}.")
    else:
        tell_grade(scene, total, structure.SUPERFICIAL)
    return False


def _detonate(scene: TitanScene, dice: UnitDice, unit_id: str, strength: int, hits: Hits) -> bool:
    return _roll_armour(scene, dice, unit_id, "body", internal_hit(strength, "Detonation", "detonation", hits.by))


def _warp(scene: TitanScene, dice: UnitDice, unit_id: str, part: str, hits: Hits) -> bool:
    target = scene.unit(unit_id)
    side = scene.state.opponent_of(target.side)
    struck = f"{target.name}, {part_label(target, part)}"
    if part in LOCATIONS:
        if points := warp_effect(scene, dice, struck, side):
            structure.lose_structure(scene, unit_id, part, points)
            return False
        return structure.suffer_critical(scene, unit_id, part)

    roll = warp_die(dice, struck, side)
    bands = target.figures.weapons[part].detonation
    detonates = not scene.move(unit_id, f"{part}.disabled", 1) and bool(bands)
    scene.say(f"Warp effect on {struck}{rolled(roll, 'it detonates' if detonates else 'it is disabled')}.")
    if detonates and _detonate(scene, dice, unit_id, bands[0][1], hits):
        return True
    if roll >= WARP_CRITICAL_ON:
        structure.lose_structure(scene, unit_id, "body", 1)
    return False
