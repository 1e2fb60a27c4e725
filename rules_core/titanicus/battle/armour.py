"""Combat Sequence 5B: hits that no shield stopped."""

from collections.abc import Callable

from rules_core.dice import shown
from rules_core.names import counted
from rules_core.titanicus.battle import modifiers
from rules_core.titanicus.battle.damage import SUPERFICIAL, grade, lose_structure, suffer_critical, suffer_hit
from rules_core.titanicus.battle.locations import ARCS, locate, part_label
from rules_core.titanicus.battle.rolls import Rolls
from rules_core.titanicus.battle.shocks import shake
from rules_core.titanicus.battle.terms import Doom, Dooms, Hits, internal_hit
from rules_core.titanicus.battle.titan import LOCATIONS, Table, Titan, disabled, location, weapon_label
from rules_core.titanicus.figures import Weapon


def strike(scene: Table, dice: Rolls, unit_id: str, hits: Hits) -> Dooms:
    before = scene.unit(unit_id)
    part = locate(scene, dice, before, hits)
    if "warp" in hits.traits:
        catastrophic = any(_warp(scene, dice, unit_id, part, hits) for _ in range(hits.count))
    else:
        catastrophic = _roll_armour(scene, dice, unit_id, part, hits)
    shake(scene, dice, unit_id, hits)
    if catastrophic or (before.loss and scene.unit(unit_id).tracks != before.tracks):
        yield Doom(unit_id, hits.by, dice)


def _roll_armour(scene: Table, dice: Rolls, unit_id: str, part: str, hits: Hits) -> bool:
    """Says whether the damage is Catastrophic, which drops the dice that remain."""
    target = scene.unit(unit_id)
    side = scene.state.opponent_of(target.side)
    question = f"Which arc of {target.name} is struck"
    arc = hits.arc or dice.choice(dice.name("arc"), question, options=ARCS, side=side, usual="front")
    bonuses = modifiers.to_armour(target, part, arc)  # Read once, however the track moves during this roll.
    bonus = (hits.strength or 0) + modifiers.total(bonuses)
    working = modifiers.explained("2D6" if hits.strength is None else f"Strength {hits.strength}", bonuses)
    text = f"{hits.cause} on {target.name}, {part_label(target, part)}: armour roll ({working})"

    if hits.strength is None:
        pairs = [
            dice.pool(dice.name(hits.question), f"{text}, hit {number} of {hits.count}", count=2, side=side)
            for number in range(1, hits.count + 1)
        ]
        scene.say(f"{text}, rolls {' and '.join(map(shown, pairs))}.")
        scores = [sum(pair) for pair in pairs]
    else:
        scores = _armour_dice(scene, dice, hits, text, side, lambda score: _reading(target, part, score + bonus))

    for score in sorted(scores):
        if score == 1:
            scene.say("A natural 1 is Superficial.")
        elif part in LOCATIONS:
            hit = grade(location(target.figures, part), score + bonus)
            scene.say(f"{score + bonus} is a {hit} Hit.")
            if hit != SUPERFICIAL and scene.cancels(unit_id, "damage", (part,)):
                continue
            if suffer_hit(scene, unit_id, part, hit):
                return True
        elif _hit_weapon(scene, dice, unit_id, part, score + bonus, hits):
            return True
    return False


def _armour_dice(
    scene: Table, dice: Rolls, hits: Hits, text: str, side: str, reading: Callable[[int], str]
) -> list[int]:
    """Each die's score after Ordnance and Rending."""
    ordnance, rending, sides = "ordnance" in hits.traits, "rending" in hits.traits, hits.armour_die

    def final(face: int) -> str:
        return SUPERFICIAL if face == 1 else "Rending 6" if rending and face == 6 else reading(face)

    def first(face: int) -> str:
        return "Natural 1" if ordnance and face == 1 else final(face)

    armour = dice.armour_name(hits.question)
    roll = dice.pool(armour, text, count=hits.count, sides=sides, sort=first, side=side)
    scene.say(f"{text}, rolls {shown(roll)}.")
    ones = roll.count(1) * ordnance
    text = f"Ordnance: re-roll {counted(ones, 'armour die', 'armour dice')} of 1"
    name = dice.name("armour-reroll")
    if again := dice.pool(name, text, count=ones, sides=sides, sort=final, side=side, optional=True):
        scene.say(f"{text}, rolls {shown(again)}.")
        roll = (*(face for face in roll if face != 1), *again)
    elif hits.by and hits.question == "armour":  # No die is rolled a third time.
        roll = scene.reroll(
            hits.by, "armour", roll, dice, facts=hits.facts, failed=lambda face: face < sides, name=armour
        )
    text = "Rending: add a D3 to each armour 6"
    sixes = roll.count(6) * rending
    extra = dice.pool(dice.name("rending"), text, count=sixes, sides=3, sort=lambda face: reading(6 + face), side=side)
    if not extra:
        return list(roll)
    scene.say(f"{text}, rolls {shown(extra)}.")
    return [*(face for face in roll if face != 6), *(6 + face for face in extra)]


def _reading(target: Titan, part: str, total: int) -> str:
    """What a total does. A working weapon may be disabled by a lower die of the same roll, so both sides count."""
    if part in LOCATIONS:
        return grade(location(target.figures, part), total)
    weapon = target.figures.weapons[part]
    strength = _detonation(weapon, total)
    if disabled(target, part):
        return f"Detonation ({strength})" if strength else SUPERFICIAL
    if total < weapon.disabled_on:
        return SUPERFICIAL
    return f"Disables, or Detonation ({strength})" if strength else "Disables"


def _detonation(weapon: Weapon, total: int) -> int | None:
    return next((strength for lowest, strength in reversed(weapon.detonation) if total >= lowest), None)


def _hit_weapon(scene: Table, dice: Rolls, unit_id: str, mount: str, total: int, hits: Hits) -> bool:
    target = scene.unit(unit_id)
    weapon, label = target.figures.weapons[mount], weapon_label(target, mount)
    if disabled(target, mount) and (strength := _detonation(weapon, total)):
        scene.say(f"{total} detonates the disabled {label}.")
        return _detonate(scene, dice, unit_id, strength, hits)
    if total >= weapon.disabled_on and scene.move(unit_id, f"{mount}.disabled", 1):
        scene.say(f"{total} disables the {label}.")
    else:
        scene.say(f"{total} is a {SUPERFICIAL} Hit.")
    return False


def _detonate(scene: Table, dice: Rolls, unit_id: str, strength: int, hits: Hits) -> bool:
    return _roll_armour(scene, dice, unit_id, "body", internal_hit(strength, "Detonation", "detonation", hits.by))


def _warp(scene: Table, dice: Rolls, unit_id: str, part: str, hits: Hits) -> bool:
    target = scene.unit(unit_id)
    side = scene.state.opponent_of(target.side)

    def effect(face: int) -> str:
        return "1 Structure" if face == 1 else "D3 Structure" if face <= 3 else "Critical Damage"

    text = f"Warp effect on {target.name}, {part_label(target, part)}"
    roll = dice.die(dice.name("warp"), text, sort=effect, side=side)
    if part in LOCATIONS:
        scene.say(f"{text}, rolls {roll}: {effect(roll)}.")
        if roll >= 4:
            return suffer_critical(scene, unit_id, part)
        points = 1 if roll == 1 else dice.die(dice.name("warp-damage"), "Warp: Structure lost", sides=3, side=side)
        lose_structure(scene, unit_id, part, points)
        return False

    bands = target.figures.weapons[part].detonation
    detonates = not scene.move(unit_id, f"{part}.disabled", 1) and bool(bands)
    scene.say(f"{text}, rolls {roll}: it {'detonates' if detonates else 'is disabled'}.")
    if detonates and _detonate(scene, dice, unit_id, bands[0][1], hits):
        return True
    if roll >= 4:
        lose_structure(scene, unit_id, "body", 1)
    return False
