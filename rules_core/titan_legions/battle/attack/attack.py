"""An attack by an Emperor Titan or Mega-Gargant: its datacard decides the weapon's power, and then it fires as any."""

from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.attack.declaration import Attack
from rules_core.titan_legions.battle.attack.readiness import Power, shot_of
from rules_core.titan_legions.battle.attack.shots import fire_weapon
from rules_core.titan_legions.battle.emperors import guns, helm
from rules_core.titan_legions.battle.units import Table

_COUNTED = {
    "annihilator": "Allocate plasma to its chambers",
    "weirdboy": "It needs Orks aboard",
    "gun-decks": "Man or mend its boxes",
    "turrets": "The hull is too battered",
}


def fire(scene: Table, attack: Attack) -> None:
    """Any other unit fires by its card and order."""
    unit = scene.unit(attack.unit)
    if not (unit.figures.plasma or unit.figures.krew):
        fire_weapon(scene, attack)
        return
    units.check_standing(scene, unit)
    mount = units.mount_named(unit, attack.weapon)
    weapon = unit.figures.weapons[mount]
    shot = shot_of(weapon, attack)
    at = f" at {scene.unit(attack.target).name}" if attack.target else ""
    scene.summary = f"{unit.name} fires its {weapon.name}{at}."
    if units.weapon_state(unit, mount) == "ready" and not guns.clear_to_fire(scene, unit, mount):
        return
    dice = guns.attack_dice(scene, unit, weapon, shot) if weapon.special in _COUNTED else None
    if dice == 0 and guns.known_dice(unit, weapon, shot) is None:  # Refusing an answer would leave it stuck waiting.
        scene.mark(unit.id, guns.MEGA_FIRED + mount, unit.marks.get(guns.MEGA_FIRED + mount))
        scene.summary = f"{unit.name} cannot fire its {weapon.name}: it has no dice."
        return
    if dice == 0:
        message = f"The {weapon.name} of {unit.name} has no {shot.name} dice to fire. {_COUNTED[weapon.special]}."
        scene.forbid("no_dice", " ".join(message.split()), source=units.rule(weapon.name))
        dice = attack.dice or shot.dice
    modifiers, segment = guns.modifiers(unit, weapon, shot), guns.segment(unit, weapon)
    fire_weapon(scene, attack, Power(dice=dice, modifiers=modifiers, segment=segment, moved=helm.moved(unit)))
