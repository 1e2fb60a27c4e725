"""Ranged attacks, by Titans and by other detachments."""

from rules_core.dice import shown
from rules_core.names import counted
from rules_core.titanicus_ii.battle.actions import Attack, Support
from rules_core.titanicus_ii.battle.attack import declarations
from rules_core.titanicus_ii.battle.damage.hits import wound
from rules_core.titanicus_ii.battle.damage.shields import absorb
from rules_core.titanicus_ii.battle.rolls import Blow, roll_to_hit, strength_of
from rules_core.titanicus_ii.battle.titan import Table, Titan, in_play, mount_named, optional_rules, touching
from rules_core.titanicus_ii.battle.turn import phases
from rules_core.titanicus_ii.battle.turn.movement import distance_moved

FAST = 20
NIMBLE = 3
DETACHMENT_GUNNERY = 4
_AIM = {"high": 1, "low": -1}


def attack(scene: Table, entry: Attack) -> None:
    titan = in_play(scene, entry.unit)
    mount = mount_named(titan, entry.weapon)
    weapon = titan.figures.weapons[mount]
    target, aim = declarations.commit(scene, entry, mount)
    scene.summary = f"{titan.name} fires {weapon.name} at {target.name}, {aim}."
    phases.take_go(scene, titan, "shooting")
    declarations.spend(scene, titan.id, mount, target.id)
    if target.loss:
        scene.say(f"{target.name} is already destroyed, so the shots are wasted.")
        return
    if entry.range == "beyond" or (not isinstance(entry.range, str) and entry.range > weapon.range):
        scene.say(f"{target.name} is beyond {weapon.range}cm, so every shot misses.")
        return
    facts = ("shooting", f"weapon {mount}")
    strength = strength_of(scene, titan, weapon.strength, facts)
    blow = Blow(by=titan, side=titan.side, strength=strength, facing=entry.arc, aim=_AIM[aim], facts=facts)
    moved = distance_moved(scene.state, titan) if entry.moved is None else entry.moved
    modifiers = [
        (int(moved == 0), "firer unmoved"),
        *_target_modifiers(scene, target, entry.target_moved, covered=entry.sight != "clear" or entry.cover >= 50),
        (weapon.accuracy, "Accuracy"),
    ]
    skill = titan.figures.profile.gunnery
    hits = roll_to_hit(scene, scene.dice, blow, what=weapon.name, shots=weapon.shots, skill=skill, modifiers=modifiers)
    _land(scene, blow, target, hits)


def support(scene: Table, entry: Support) -> None:
    target = in_play(scene, entry.target)
    declarations.check_target(scene, target, entry.sight, entry.aim)
    scene.summary = f"A detachment fires at {target.name}, {entry.aim}."
    side = scene.state.opponent_of(target.side)
    blow = Blow(by=None, side=side, strength=entry.strength, facing=entry.arc, aim=_AIM[entry.aim])
    modifiers = _target_modifiers(scene, target, entry.target_moved, covered=entry.sight != "clear")
    hits = roll_to_hit(
        scene, scene.dice, blow, what="The detachment", shots=entry.shots, skill=DETACHMENT_GUNNERY, modifiers=modifiers
    )
    _land(scene, blow, target, hits)


def _target_modifiers(scene: Table, target: Titan, given: float | None, *, covered: bool) -> list[tuple[int, str]]:
    moved = distance_moved(scene.state, target) if given is None else given
    return [
        (int(moved == 0), "target unmoved"),
        (-(moved >= FAST), f"target moved {FAST}cm or more"),
        (-covered, "cover"),
        (-(target.figures.profile.man >= NIMBLE), "target’s Manoeuvre"),
    ]


def _land(scene: Table, blow: Blow, target: Titan, hits: int) -> None:
    rivals = touching(scene.state, target, friends=False) if optional_rules(scene.state) else []
    strays = 0
    if rivals and hits:
        rival = rivals[0]
        text = f"{counted(hits, 'hit')} into the duel: 1-3 strikes {target.name}, 4-6 {rival.name}"
        roll = scene.dice.pool(
            "stray", text, count=hits, sort=lambda face: "strays" if face > 3 else "on target", side=blow.side
        )
        strays = sum(face > 3 for face in roll)
        scene.say(f"{text}, rolls {shown(roll)}.")
    wound(scene, scene.dice, blow, target.id, absorb(scene, scene.dice, blow, target.id, hits - strays))
    if strays:
        dice = scene.dice.within("stray")
        wound(scene, dice, blow, rivals[0].id, absorb(scene, dice, blow, rivals[0].id, strays))
