"""The `attack` entry. An Emperor Titan's or Mega-Gargant's datacard first decides what power the weapon has."""

from rules_core.battle.entry_kinds import EntryKind
from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.attack.attack_form import attack_form
from rules_core.titan_legions.battle.attack.declaration import Attack
from rules_core.titan_legions.battle.attack.readiness import Power, shot_of
from rules_core.titan_legions.battle.attack.shots import fire_weapon
from rules_core.titan_legions.battle.emperors import guns, helm
from rules_core.titan_legions.battle.units import Scene, Unit

# The weapons whose dice the datacard counts, each with the cure for having none.
_COUNTED = {
    "annihilator": "Allocate plasma to its chambers",
    "weirdboy": "It needs Orks aboard",
    "gun-decks": "Man or mend its boxes",
    "turrets": "The hull is too battered",
}


def fire(scene: Scene, attack: Attack) -> None:
    unit = scene.unit(attack.unit)
    if unit.figures.plasma or unit.figures.krew:
        _fire_by_datacard(scene, unit, attack)
    else:
        fire_weapon(scene, attack)


def _fire_by_datacard(scene: Scene, unit: Unit, attack: Attack) -> None:
    units.check_standing(unit)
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
    fire_weapon(scene, attack, Power(dice=dice, modifiers=guns.modifiers(unit, weapon, shot), moved=helm.moved(unit)))


_SALVO = ("artillery", "sustained", "barrage", "templates", "chambers", "stands", "mega-weapons")
_TO_HIT = ("scatter", "distance", "beneath", "covered", "hit", "hard-shot", "building-beneath", "building-save")
_SPECIAL_WEAPONS = ("pulses", "vortex-hits", "tug", "resist", "gaze", "warp-hole", "debris")
ATTACK = EntryKind(
    Attack,
    fire,
    questions=(*_SALVO, *_TO_HIT, *_SPECIAL_WEAPONS),
    rolls=("hit", "save", "damage"),
    part_form=attack_form,
)
