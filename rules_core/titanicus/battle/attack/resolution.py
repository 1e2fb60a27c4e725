"""Resolves a declared shot, whether a crew fires it or a dying Titan does."""

from collections import Counter
from collections.abc import Generator
from dataclasses import replace
from typing import Any

from rules_core.names import counted
from rules_core.titanicus.battle import modifiers
from rules_core.titanicus.battle.attack import vortices
from rules_core.titanicus.battle.attack.impale import impale
from rules_core.titanicus.battle.attack.shields import take_hits
from rules_core.titanicus.battle.attack.templates import under_blasts, under_flames
from rules_core.titanicus.battle.attack.to_hit import HitRoll, roll_to_hit, volleys
from rules_core.titanicus.battle.hits import Hits
from rules_core.titanicus.battle.interruptions import Interruption, Interruptions
from rules_core.titanicus.battle.reactor import plasma
from rules_core.titanicus.battle.shot import Shot, with_dice
from rules_core.titanicus.battle.special_rules import facts
from rules_core.titanicus.battle.unit_dice import UnitDice
from rules_core.titanicus.battle.units.banners import as_banner, exposed
from rules_core.titanicus.battle.units.titan import Titan, TitanScene
from rules_core.titanicus.battle.weapon_traits import shocks
from rules_core.titanicus.battle.weapon_traits.table import (
    PAST_ALL_SHIELDS,
    TEMPLATES,
    ignores_shields,
    rolls_to_hit,
    traits_in_force,
)
from rules_core.titanicus.figures import Weapon

PSI_STRENGTH = 2
_GAINED = ("quake", "fusion", "ordnance")
_MANUAL = ("dice", "hit", "strength")
_OWN_FIGURES = ("dice", "hit", "hit penalty", "ignores cover", "strength", "set strength", "heat", "armour")


def fire(scene: TitanScene, dice: UnitDice, shot: Shot) -> Interruptions:
    shot = with_boons(scene, shot)
    for amount, reason in shot.bonuses_to("dice"):
        shot = with_dice(shot, max(1, shot.weapon.dice + amount))
        scene.say(f"{amount:+} Dice for {reason}.")
    for holes, reason in shot.bonuses_to("heat"):
        yield from plasma.advance(scene, dice, shot.attacker, holes, reason)
    blast = "blast" in shot.traits or "vortex" in shot.traits
    if shot.range == "wasted" or not volleys(shot) or (shot.range == "beyond" and not blast):
        scene.say("The target is out of range, arc or sight, so the attack is wasted.")
    elif "beam" in shot.traits:
        yield from _beam(scene, dice, shot)
    else:
        pools: list[tuple[str, Hits]] = []
        for group in _by_distance(shot):
            part, struck = yield from _find_hits(scene, dice, group, blast=blast)
            for unit_id, count in struck.items():
                _pool_hits(scene, pools, unit_id, _hits(scene, dice, part, unit_id, count))
        dice.merge(shot.mount, repr(pools))
        for unit_id, hits in pools:
            yield from _apply_hits(scene, dice.of(unit_id), shot, unit_id, hits)


def undeclared_shot(titan: Titan, mount: str, weapon: Weapon, target: str, distance: str, cover: int) -> Shot:
    """A shot that no crew declared, as in Wild Fire or by a machine spirit. It uses no optional mode."""
    traits = traits_in_force(weapon, distance)
    return Shot(
        attacker=titan.id, target=target, mount=mount, weapon=weapon, traits=traits, range=distance, covers=(cover,)
    )


def _by_distance(shot: Shot) -> list[Shot]:
    """A banner's Knights within 2" roll apart from the rest."""
    if not shot.close_dice:
        return [shot]
    near = replace(shot, range="close", traits=traits_in_force(shot.weapon, "close", shot.traits))
    return [with_dice(shot, shot.weapon.dice - shot.close_dice), with_dice(near, shot.close_dice)]


def _find_hits(
    scene: TitanScene, dice: UnitDice, shot: Shot, *, blast: bool
) -> Generator[Interruption, Any, tuple[Shot, Counter[str]]]:
    """The shot with what its Hit roll has shown, and how many hits each unit takes."""
    if "firestorm" in shot.traits:
        return shot, under_flames(scene, dice, shot)
    if not rolls_to_hit(shot):
        scene.say(f"{shot.weapon.name}: {counted(shot.weapon.dice, 'hit')}, with no Hit roll.")
        return shot, Counter({shot.target: shot.weapon.dice})
    if shot.range == "beyond":
        scale = scene.unit(shot.attacker).figures.scale
        where = (
            f'too close, so it is placed {scale}" away'
            if shot.too_close
            else "out of range, so it is placed at Long range"
        )
        scene.say(f"The marker is {where}, and every shot scatters with no Hit roll.")
        roll = HitRoll((0,) * sum(count for count, _ in volleys(shot)), heat=0)
    else:
        roll = roll_to_hit(scene, dice, shot, markers=blast)
    struck = under_blasts(scene, dice, shot, roll.hits) if blast else Counter({shot.target: sum(roll.hits)})
    if "vortex" in shot.traits:
        vortices.add_vortices(scene, len(roll.hits))
    if not as_banner(scene.unit(shot.attacker)):
        yield from plasma.advance(scene, dice, shot.attacker, roll.heat, "Maximal Fire", one_by_one=True)
    if blast and not any(roll.hits):
        shot = replace(shot, declared=(*shot.declared, "scattered"))
    return shot, struck


def _pool_hits(scene: TitanScene, pools: list[tuple[str, Hits]], unit_id: str, hits: Hits) -> None:
    """Hits from near and far are one pool, unless void shields or the armour die tell them apart."""
    shielded = hits.merged_with or scene.unit(unit_id).tracks.get("shields")
    for place, (struck, pool) in enumerate(pools):
        if struck == unit_id and pool.armour_die == hits.armour_die and (pool.bypass == hits.bypass or not shielded):
            pools[place] = (unit_id, replace(pool, count=pool.count + hits.count))
            return
    pools.append((unit_id, hits))


def _apply_hits(scene: TitanScene, dice: UnitDice, shot: Shot, unit_id: str, hits: Hits) -> Interruptions:
    unit = scene.unit(unit_id)
    how_many = tuple(facts.of_hits(hits.count)) if "target heat" in scene.borne_on else ()
    if "vortex" in shot.traits:
        yield from vortices.engulf(scene, dice, unit_id, touches=hits.count, by=hits.by, arc=hits.arc)
    elif "impale" in shot.traits and unit_id == shot.target and not as_banner(unit):
        yield from impale(scene, dice, shot, hits)
    else:
        if any(trait in shot.traits for trait in TEMPLATES):
            scene.say(f"The template puts {counted(hits.count, 'hit')} on {unit.name}.")
        yield from take_hits(scene, dice, unit_id, hits)
        if "quake" in shot.traits and hits.count and (as_banner(unit) or unit.tracks.get("shields")):
            shocks.quake_through_shields(scene, shot.attacker, unit_id, shot.facts)
    if not as_banner(unit):
        for holes, reason in scene.amounts(shot.attacker, "target heat", (*shot.facts, *how_many)):
            yield from plasma.advance(scene, dice, unit_id, holes, reason)


def _beam(scene: TitanScene, dice: UnitDice, shot: Shot) -> Interruptions:
    """A Beam hits its target first, and loses hits for each piece of terrain and each unit that it destroys."""
    side, fades = scene.unit(shot.attacker).side, max(1, shot.traits["beam"])
    count, passed = shot.weapon.dice, [shot.attacker]
    unit_id: str | None = shot.target
    while unit_id:
        name = scene.unit(unit_id).name
        text = f"How many more pieces of terrain does the Beam cross before {name}?"
        most = -(-count // fades)
        count -= fades * dice.number(
            dice.name("terrain"), text, most=most, side=side, usual=0, switch="Terrain crossed"
        )
        scene.say(f"The Beam puts {counted(max(0, count), 'hit')} on {name}, with no Hit roll.")
        yield from take_hits(scene, dice.of(unit_id), unit_id, _hits(scene, dice, shot, unit_id, max(0, count)))
        count, passed = count - fades, [*passed, unit_id]
        if count <= 0 or not scene.unit(unit_id).loss:
            return
        text = f"Who is next under the Beam, behind {name}?"
        unit_id = dice.who("beam", text, exposed(scene.state, passed), side=side)


def _hits(scene: TitanScene, dice: UnitDice, shot: Shot, unit_id: str, count: int) -> Hits:
    """The hits on one unit. The declared arc and aim hold only for the target; for others they are asked."""
    weapon, is_target, unit = shot.weapon, unit_id == shot.target, scene.unit(unit_id)
    strength = weapon.strength if shot.at_short_range else weapon.long_strength or weapon.strength
    bonuses = modifiers.to_strength(shot)
    bonuses += tuple(modifiers.Modifier(to - strength, why) for to, why in shot.bonuses_to("set strength")[:1])
    text = f"Psi: is {unit.name} corrupted?"
    if count and "psi" in shot.traits and dice.whether("corrupted", text, side=unit.side, switch=text):
        bonuses += (modifiers.Modifier(PSI_STRENGTH, "Psi"),)
    return Hits(
        count=count,
        strength=strength + modifiers.total(bonuses),
        cause=weapon.name + "".join(f" with {bonus.reason}" for bonus in bonuses),
        by=None if shot.wild else shot.attacker,
        fired_by=shot.attacker,
        traits=shot.traits,
        bypass=ignores_shields(shot) or (shot.close and (is_target or None)),
        voids_only=not any(trait in shot.traits for trait in PAST_ALL_SHIELDS),
        arc=shot.arc if is_target else None,
        location=shot.aim if is_target else None,
        voids_to_full=shot.voids_to_full and is_target,
        armour_die=10 if "fusion" in shot.traits and shot.at_short_range else 6,
        targeted=shot.targeted and is_target,
        coordinated=shot.coordinated,
        declared=shot.facts,
        bonuses=shot.bonuses_to("armour"),
        merged_with=shot.merged_with if is_target else (),
    )


def with_boons(scene: TitanScene, shot: Shot) -> Shot:
    """The shot with its facts and the modifiers of both units' boons and of the entry, which are settled once."""
    if shot.bonuses is not None:
        return shot
    manual = () if shot.wild else tuple((on, *found) for on in _MANUAL for found in scene.manual(on))
    if not scene.borne_on:
        return replace(shot, bonuses=manual)
    shot = replace(shot, declared=(*shot.declared, *facts.of_shot(scene.state, shot)))
    gained = {trait: 0 for trait in _GAINED if scene.amounts(shot.attacker, f"gains {trait}", shot.facts)}
    shot = replace(shot, traits={**shot.traits, **gained})
    bonuses = [(on, *found) for on in _OWN_FIGURES for found in scene.amounts(shot.attacker, on, shot.facts)]
    bonuses += [("hit", *found) for found in scene.amounts(shot.target, "hit against", shot.facts)]
    bonuses += [("cover against", *found) for found in scene.amounts(shot.target, "cover against", shot.facts)]
    if any(shot.covers) and scene.cancels(shot.target, "cover", shot.facts):
        bonuses.append(("ignores cover", 1, ""))
    if shot.targeted and scene.cancels(shot.target, "aim penalty", shot.facts):
        shot = replace(shot, aims_freely=True)
    if shot.close and scene.cancels(shot.attacker, "close skill", shot.facts):
        shot = replace(shot, weapon_skill=scene.unit(shot.attacker).figures.ballistic_skill)
    scale = scene.unit(shot.attacker).figures.scale
    bonuses += [("strength", n * scale, why) for n, why in scene.amounts(shot.attacker, "scale strength", shot.facts)]
    scene.remind(shot.attacker, "attack", shot.facts)
    scene.remind(shot.target, "attacked", shot.facts)
    return replace(shot, bonuses=(*bonuses, *manual))
