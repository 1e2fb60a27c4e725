"""Combat Sequence 1 to 3: declares an attack, checks it and pays for it."""

from dataclasses import replace

import msgspec

from rules_core.names import listed, name_key
from rules_core.refusal import Refusal
from rules_core.titanicus.battle import reactor, turns
from rules_core.titanicus.battle.actions import Attack
from rules_core.titanicus.battle.firing import fire, ignores_shields, modes, traits_in_force
from rules_core.titanicus.battle.locations import location_named
from rules_core.titanicus.battle.rolls import Rolls
from rules_core.titanicus.battle.terms import TEMPLATES, UNSEEN, Dooms, Shot
from rules_core.titanicus.battle.titan import (
    Table,
    Titan,
    check_running,
    check_standing,
    has_trait,
    mount_named,
    rule,
    weapon_label,
    weapon_state,
)
from rules_core.titanicus.battle.to_hit import score_needed, volleys
from rules_core.titanicus.figures import Trait, Weapon

SMASH = "smash"
CLOSE_INCHES = 2
_OPTIONS = ("maximal-fire", "shieldbane", "draining", "indirect", "voids-to-full")


def smash_attack(titan: Titan) -> Weapon:
    """Its dice are a D3, rolled for each attack."""
    return Weapon(
        name="Smash Attack",
        short=1,
        long=None,
        accuracy=(0, 0),
        dice=1,
        strength=titan.figures.scale + 1,
        traits=(Trait("melee"),),
        disabled_on=0,
        detonation=(),
        repair=0,
    )


def attack(scene: Table, entry: Attack) -> Dooms:
    attacker, target = scene.unit(entry.unit), scene.unit(entry.target)
    if attacker.id == target.id:
        raise Refusal("own_target", f"{attacker.name} cannot attack itself. Pick another target.")
    mount = SMASH if name_key(entry.weapon, ignoring=("attack",)) == SMASH else mount_named(attacker, entry.weapon)
    weapon = smash_attack(attacker) if mount == SMASH else attacker.figures.weapons[mount]
    scene.summary = f"{attacker.name} attacks {target.name} with its {weapon.name}."
    check_running(scene, attacker, "attack")
    check_standing(scene, target)
    if mount != SMASH and (state := weapon_state(attacker, mount)) != "ready":
        message = f"The {weapon_label(attacker, mount)} of {attacker.name} is {state}, so it cannot attack."
        scene.forbid(state, message, source=rule("Limited" if state == "spent" else "Combat Sequence"))
    shot = _declare(scene, entry, mount, weapon)
    if target.side == attacker.side:
        scene.warn(f"{target.name} is on the same side as {attacker.name}.")
    turns.note_attack(scene, attacker.id, mount, target.id)

    dice = Rolls(scene.dice, target.id)
    drains = [trait.name for trait in weapon.traits if trait.draining or trait.name == "draining"]
    for name in (name for name in drains if name in shot.traits):
        yield from reactor.push(scene, dice, attacker.id, name.title())
    if scene.unit(attacker.id).loss != attacker.loss:
        return
    if f"{mount}.used" in attacker.tracks:
        scene.move(attacker.id, f"{mount}.used", 1)
    if mount == SMASH and shot.close and volleys(shot):
        count = dice.die(dice.name("smash"), "Smash Attack: how many dice", sides=3, side=attacker.side)
        shot = replace(shot, weapon=msgspec.structs.replace(weapon, dice=count))
    yield from fire(scene, dice, shot)


def _declare(scene: Table, entry: Attack, mount: str, weapon: Weapon) -> Shot:
    attacker, target = scene.unit(entry.unit), scene.unit(entry.target)
    options, distance = _options(entry, weapon), _distance(scene, entry, weapon)
    traits = traits_in_force(weapon, distance, options)
    for name in options:
        needs = {"indirect": "barrage", "voids-to-full": None}.get(name, name)
        if needs and needs not in traits:
            title = needs.replace("-", " ").title()
            where = " at this range" if has_trait(weapon, needs) else ""
            scene.forbid("no_such_mode", f"The {weapon.name} does not have {title}{where}.", source=rule(title))
            traits[needs] = 0
    covers = (UNSEEN if "indirect" in options else entry.cover, entry.other_cover)
    if entry.other_cover is not None and "paired" not in traits:
        raise Refusal("not_paired", f"The {weapon.name} is not Paired. Leave out “other_cover”.")

    too_close = entry.too_close or distance == "close"
    if "carapace" in traits and too_close and target.figures.scale < attacker.figures.scale:
        if "blast" in traits:
            distance = "beyond"  # It scatters from the least range, as a shot out of range does from the most.
        else:
            message = f'A Carapace weapon cannot attack the smaller {target.name} within {attacker.figures.scale}".'
            scene.forbid("too_close", message, source=rule("Carapace"))
    shot = Shot(
        attacker=attacker.id,
        target=target.id,
        mount=mount,
        weapon=weapon,
        traits=traits,
        range=distance,
        covers=tuple(cover for cover in dict.fromkeys(covers) if cover is not None),
        arc=entry.arc,
        aim=location_named(target, entry.aim) if entry.aim else None,
        voids_to_full="voids-to-full" in options,
    )
    if shot.targeted:
        _check_aim(scene, shot)
    return shot


def _options(entry: Attack, weapon: Weapon) -> list[str]:
    known = {name_key(name): name for name in (*_OPTIONS, *modes(weapon))} | {"barrage": "indirect"}
    chosen: list[str] = []
    for given in entry.options:
        if name_key(given) not in known:
            names = listed(dict.fromkeys(known.values()))
            raise Refusal("unknown_option", f"An attack has no option “{given}”. Use {names}.")
        name = known[name_key(given)]
        powered = [trait.name for trait in weapon.traits if trait.draining]
        chosen += powered if name == "draining" and powered else [name]
    return chosen


def _distance(scene: Table, entry: Attack, weapon: Weapon) -> str:
    if weapon.short is None:
        return entry.range or "short"
    if weapon.short <= CLOSE_INCHES and entry.range in (None, "short"):
        return "close"
    if entry.range is None:
        raise Refusal("no_range", f'The {weapon.name} needs a “range”. Give close (within 2"), short or long.')
    if entry.range == "long" and weapon.long is None:
        message = f'The {weapon.name} has no Long range: it reaches {weapon.short}".'
        scene.forbid("out_of_range", message, source=rule("Combat Sequence"))
    return entry.range


def _check_aim(scene: Table, shot: Shot) -> None:
    attacker, target = scene.unit(shot.attacker), scene.unit(shot.target)
    needs = max((score_needed(attacker, shot, cover) for _, cover in volleys(shot)), default=(0, ""))
    if any(trait in shot.traits for trait in TEMPLATES):
        why = f"the {shot.weapon.name} can hit several models"
    elif target.tracks["shields"] and not (shot.close or ignores_shields(shot)):
        why = f"the void shields of {target.name} are up"
    elif needs[0] > 6:
        why = f"it would need {needs[0]}+ to hit ({needs[1]})"
    else:
        return
    scene.forbid("cannot_aim", f"No Targeted Attack: {why}. Attack without aiming.", source=rule("Targeted Attacks"))
