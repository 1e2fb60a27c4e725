"""The steps that hit or damage a unit."""

from rules_core.names import counted
from rules_core.titanicus.battle.attack import shields
from rules_core.titanicus.battle.damage import armour, banner_damage, structure
from rules_core.titanicus.battle.damage.locations import part_label
from rules_core.titanicus.battle.hits import Hits, internal_hit
from rules_core.titanicus.battle.interruptions import Interruptions, PendingCatastrophe
from rules_core.titanicus.battle.stratagems.verbs.blow import Blow
from rules_core.titanicus.battle.units import banners
from rules_core.titanicus.battle.units.order_marks import shut_down
from rules_core.titanicus.battle.units.titan import (
    LOCATIONS,
    at_end,
    is_titan,
)
from rules_core.titanicus.battle.weapon_traits import shocks

GRADES = {
    "direct hits": structure.DIRECT,
    "devastating hits": structure.DEVASTATING,
    "critical hits": structure.CRITICAL,
}


def _as_hits(blow: Blow, count: int) -> Hits:
    step = blow.step
    return Hits(
        count=count,
        strength=step.strength,
        cause=blow.aim.name,
        traits=dict.fromkeys(step.traits, 0),
        bypass=step.saves != "all",
        voids_only=step.saves == "ion only",
        arc="front" if step.location else None,  # What strikes one location comes from below or within.
        location=step.location,
    )


def hit(blow: Blow) -> Interruptions:
    """Under a blast, each of a banner's Knights takes its own hits."""
    unit, step = blow.unit, blow.step
    models = banners.models_caught(blow.dice, unit, blow.aim.name) if step.centred else 1
    centred = blow.centred and bool(step.centred)
    count = blow.amount("hits", "hits", written=step.centred) if centred else 0
    count += blow.amount("hits", "hits", times=models - centred)
    blow.scene.say(f"{blow.aim.name}: {counted(count, 'hit')} on {unit.name}.")
    return shields.take_hits(blow.scene, blow.dice, unit.id, _as_hits(blow, count))


def force_saves(blow: Blow) -> Interruptions:
    if blow.unit.tracks["shields"] and (count := blow.amount("hits", "shield saves")):
        yield from shields.make_saves(blow.scene, blow.dice, [blow.unit], _as_hits(blow, count))


def damage(blow: Blow) -> Interruptions:
    """Hits of a stated grade, or bare Critical Damage, with no Armour roll. Either disables a weapon."""
    scene, unit, grade = blow.scene, blow.unit, GRADES.get(blow.step.do)
    if grade and not is_titan(unit):
        for _ in range(blow.amount("hits", blow.step.do)):
            banner_damage.suffer_hit(scene, blow.dice, unit.id, grade)
        return
    count, part = blow.amount("hits", blow.step.do), blow.location()
    if part not in LOCATIONS:
        if scene.move(unit.id, f"{part}.disabled", 1):
            scene.say(f"{blow.aim.name} disables the {part_label(unit, part)}.")
        return
    for _ in range(count):
        if blow.step.do == "haywire" and at_end(blow.unit, f"{part}.critical"):
            return
        if grade and scene.cancels(unit.id, "damage", (part,)):
            continue
        fatal = (
            structure.suffer_hit(scene, unit.id, part, grade)
            if grade
            else structure.suffer_critical(scene, unit.id, part)
        )
        if fatal or unit.loss:
            yield PendingCatastrophe(unit.id, None, blow.dice)
            return


def catastrophe(blow: Blow) -> Interruptions:
    yield PendingCatastrophe(blow.unit.id, None, blow.dice)


def detonate(blow: Blow) -> Interruptions:
    """At the highest Strength on the weapon's card."""
    weapon = blow.unit.figures.weapons.get(blow.aim.weapon or "")
    for _, strength in weapon.detonation[-1:] if weapon else ():
        yield from armour.strike(
            blow.scene, blow.dice, blow.unit.id, internal_hit(strength, "Detonation", "detonation")
        )


def shock(blow: Blow) -> None:
    """A banner's Shutdown is to be Shaken."""
    if not is_titan(blow.unit):
        banners.shake(blow.scene, blow.unit.id)
    elif not shut_down(blow.unit):
        shocks.shut_down_for_the_round(blow.scene, blow.unit.id)
