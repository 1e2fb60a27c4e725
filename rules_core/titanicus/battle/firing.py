"""Resolves a declared shot, whether a crew fires it or a dying Titan does."""

from collections import Counter
from collections.abc import Collection

from rules_core.names import counted
from rules_core.titanicus.battle import modifiers, reactor, vortices
from rules_core.titanicus.battle.rolls import Rolls
from rules_core.titanicus.battle.shields import take_hits
from rules_core.titanicus.battle.templates import under_blasts, under_flames
from rules_core.titanicus.battle.terms import TEMPLATES, Dooms, Hits, Shot
from rules_core.titanicus.battle.titan import Table, Titan
from rules_core.titanicus.battle.to_hit import HitRoll, roll_to_hit, volleys
from rules_core.titanicus.figures import Weapon

_TABLE_TRAITS = ("beam", "impale", "shock", "specialised")  # From later books.


def traits_in_force(weapon: Weapon, distance: str, chosen: Collection[str] = ()) -> dict[str, int]:
    """The weapon's traits at this range, with only those of its optional modes that were `chosen`."""
    band = "short" if distance in ("close", "short") else "long"
    return {
        trait.name: trait.value
        for trait in weapon.traits
        if trait.band in (None, band) and (trait.name in chosen or trait.name not in modes(weapon))
    }


def modes(weapon: Weapon) -> list[str]:
    """The traits that apply only if the player declares them."""
    return [trait.name for trait in weapon.traits if trait.draining or trait.name == "maximal-fire"]


def ignores_shields(shot: Shot) -> bool:
    return "warp" in shot.traits or "bypass" in shot.traits


def fire(scene: Table, dice: Rolls, shot: Shot) -> Dooms:
    blast = "blast" in shot.traits or "vortex" in shot.traits
    if shot.range == "wasted" or not volleys(shot) or (shot.range == "beyond" and not blast):
        scene.say("The target is out of range, arc or sight, so the attack is wasted.")
        return
    for trait in _TABLE_TRAITS:
        if trait in shot.traits:
            scene.warn(f"{trait.title()} is not worked out here. Settle it at the table, and adjust the terminal.")

    if "firestorm" in shot.traits:
        struck = under_flames(scene, dice, shot)
    else:
        if shot.range == "beyond":
            scene.say("The marker is out of range, so every shot scatters with no Hit roll.")
            roll = HitRoll((0,) * sum(count for count, _ in volleys(shot)), heat=0)
        else:
            roll = roll_to_hit(scene, dice, shot)
        struck = under_blasts(scene, dice, shot, roll.hits) if blast else Counter({shot.target: sum(roll.hits)})
        if "vortex" in shot.traits:
            vortices.add_vortices(scene, len(roll.hits))
        yield from reactor.advance(scene, dice, shot.attacker, roll.heat, "Maximal Fire")

    for unit_id, count in struck.items():
        hits = _hits(scene.unit(shot.attacker), shot, unit_id, count)
        if "vortex" in shot.traits:
            yield from vortices.engulf(scene, dice.of(unit_id), unit_id, touches=count, by=hits.by, arc=hits.arc)
            continue
        if any(trait in shot.traits for trait in TEMPLATES):
            scene.say(f"The template puts {counted(count, 'hit')} on {scene.unit(unit_id).name}.")
        yield from take_hits(scene, dice.of(unit_id), unit_id, hits)


def _hits(attacker: Titan, shot: Shot, unit_id: str, count: int) -> Hits:
    """The facts that were declared hold for the target alone; for others under a template they are asked."""
    weapon, is_target = shot.weapon, unit_id == shot.target
    strength = weapon.strength if shot.at_short_range else weapon.long_strength or weapon.strength
    bonuses = modifiers.to_strength(attacker, shot)
    return Hits(
        count=count,
        strength=strength + modifiers.total(bonuses),
        cause=weapon.name + "".join(f" with {bonus.reason}" for bonus in bonuses),
        by=None if shot.wild else shot.attacker,
        traits=shot.traits,
        bypass=ignores_shields(shot) or (shot.close and (is_target or None)),
        arc=shot.arc if is_target else None,
        location=shot.aim if is_target else None,
        voids_to_full=shot.voids_to_full and is_target,
        armour_die=10 if "fusion" in shot.traits and shot.at_short_range else 6,
    )
