"""Sends each of this package's entries to its step."""

from rules_core.battle.entries import Entry
from rules_core.names import counted, listed
from rules_core.refusal import Refusal
from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.attack import attack, upkeep
from rules_core.titan_legions.battle.attack.declaration import (
    Attack,
    Damage,
    FireTable,
    Harpoon,
    Hit,
    KustomField,
    Psychic,
    Vortex,
)
from rules_core.titan_legions.battle.attack.special_weapons import shrug_off
from rules_core.titan_legions.battle.damage.blows import Blow, passes
from rules_core.titan_legions.battle.damage.hits import strike
from rules_core.titan_legions.battle.damage.locations import location_names
from rules_core.titan_legions.battle.damage.tables import damage_roll
from rules_core.titan_legions.battle.melee import engagement
from rules_core.titan_legions.battle.units import Fighter, Table


def resolve(scene: Table, entry: Entry) -> None:
    match entry:
        case Attack():
            if entry.target is not None:
                engagement.check_shot(scene, scene.unit(entry.unit), scene.unit(entry.target))
            attack.fire(scene, entry)
        case Hit():
            _hit(scene, entry)
        case Damage():
            _damage(scene, entry)
        case Psychic():
            _psychic(scene, entry)
        case KustomField():
            upkeep.run_field(scene, _standing(scene, entry.unit), off=entry.off)
        case Harpoon():
            upkeep.work_harpoon(scene, _standing(scene, entry.unit))
        case Vortex():
            upkeep.drift_vortex(scene, scene.unit(entry.unit))
        case FireTable():
            upkeep.burn(scene, _standing(scene, entry.unit))


def _standing(scene: Table, unit_id: str) -> Fighter:
    unit = scene.unit(unit_id)
    units.check_standing(scene, unit)
    return unit


def _from(scene: Table, by: str | None) -> str:
    return "" if by is None else f" from {scene.unit(by).name}"


def _hit(scene: Table, entry: Hit) -> None:
    target = _standing(scene, entry.unit)
    if entry.kind == "special":
        scene.summary = f"{target.name} suffers a special attack{_from(scene, entry.by)}."
        if target.figures.size == "emperor":
            shrug_off(scene, target.id, scene.dice, by=entry.by)
        else:
            scene.say("It is moved or frozen as the attack's own rule says.")
        return
    scene.summary = f"{target.name} takes {counted(entry.hits, 'hit')}{_from(scene, entry.by)}."
    blow = Blow(
        by=entry.by,
        modifier=entry.modifier,
        damage=entry.damage,
        arc=entry.arc,
        aim=entry.aim,
        template=entry.kind == "template",
        psychic=entry.kind == "psychic",
    )
    strike(scene, target.id, blow, scene.dice, hits=entry.hits)


def _damage(scene: Table, entry: Damage) -> None:
    target, location = _standing(scene, entry.unit), units.location_key(entry.location)
    if not target.figures.titan:
        raise Refusal("no_locations", f"{target.name} has no locations. Log a hit on it instead.")
    if location not in (known := location_names(target)):
        raise Refusal("unknown_location", f"{target.name} has no location “{entry.location}”. Use {listed(known)}.")
    scene.summary = f"{target.name} takes a damage roll on its {location}{_from(scene, entry.by)}."
    damage_roll(scene, target.id, location, scene.dice, by=entry.by, bonus=entry.bonus)


def _psychic(scene: Table, entry: Psychic) -> None:
    target, dice = _standing(scene, entry.target), scene.dice
    power = f"A psychic power{_from(scene, entry.unit)}"
    scene.summary = f"{power} is aimed at {target.name}."
    caster = target if entry.unit is None else scene.unit(entry.unit)
    through = 1
    if units.shields(target):
        through = passes(scene, caster, "penetrate", "The power passes the shields", dice, count=1, needs=4)
    if save := target.figures.psychic_save:
        through -= passes(
            scene, target, "psychic-save", f"{target.name}, psychic save", dice, count=through, needs=save
        )
    scene.summary = f"{power} {'takes effect on' if through else 'fails against'} {target.name}."
