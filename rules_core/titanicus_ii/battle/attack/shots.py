"""Ranged attacks, by Titans and by other detachments."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules_core.battle import goes
from rules_core.battle.entries import Entry
from rules_core.battle.entry_kinds import EntryKind
from rules_core.dice import rolled, succeeds_on
from rules_core.forms import EntryForm, Field, Option
from rules_core.names import counted
from rules_core.titanicus_ii.battle import units
from rules_core.titanicus_ii.battle.attack import declarations
from rules_core.titanicus_ii.battle.attack.declarations import (
    Aim,
    Attack,
    Hidden,
    Sight,
    aim_field,
    can_fire,
    declaration,
    half_hidden,
)
from rules_core.titanicus_ii.battle.damage.hits import absorb, wound
from rules_core.titanicus_ii.battle.rolls import Blow, facing_field, roll_to_hit, strength_of
from rules_core.titanicus_ii.battle.turn import phases
from rules_core.titanicus_ii.battle.turn.movement import FAST, Centimetres, distance_moved
from rules_core.titanicus_ii.battle.units import Scene, State, Titan
from rules_core.titanicus_ii.figures import Facing

NIMBLE = 3
DETACHMENT_GUNNERY = 4
AIM = {"high": 1, "low": -1}
UNMOVED, HARD_TO_HIT = 1, -1  # To hit, for each reason.
STRAYS_ON = 4
_SIGHT = Field(
    name="sight",
    label="Sight",
    value="clear",
    required=True,
    control="menu",
    options=(
        Option("clear", "Clear sight"),
        Option("cover", "Half hidden", "-1 to hit"),
        Option("legs-hidden", "Only legs hidden", "Aim high"),
        Option("cover-legs-hidden", "Half hidden, no legs", "-1 to hit; aim high"),
        Option("legs-only", "Only legs show", "-1 to hit; aim low"),
    ),
)


class Support(Entry, frozen=True, kw_only=True, tag="support"):
    """Fire from a detachment that is no Titan."""

    target: str
    shots: Annotated[int, Meta(ge=1, le=30)]
    strength: Annotated[int, Meta(ge=0, le=30)]
    aim: Aim = "high"
    arc: Facing = "front"
    sight: Sight = "clear"
    cover: Hidden = 0
    target_moved: Centimetres | None = None


def attack(scene: Scene, entry: Attack) -> None:
    titan = units.in_play(scene, entry.unit)
    mount = units.mount_named(titan, entry.weapon)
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
    blow = Blow(by=titan, side=titan.side, strength=strength, facing=entry.arc, aim=AIM[aim], facts=facts)
    moved = distance_moved(scene.state, titan) if entry.moved is None else entry.moved
    modifiers = [
        (UNMOVED * (moved == 0), "firer unmoved"),
        *_target_modifiers(scene, target, entry.target_moved, covered=half_hidden(entry.sight, entry.cover)),
        (weapon.accuracy, "Accuracy"),
    ]
    skill = titan.figures.profile.gunnery
    hits = roll_to_hit(scene, scene.dice, blow, what=weapon.name, shots=weapon.shots, skill=skill, modifiers=modifiers)
    _land(scene, blow, target, hits)


def support(scene: Scene, entry: Support) -> None:
    target = units.in_play(scene, entry.target)
    declarations.check_target(scene, target, entry.sight, entry.cover, entry.aim)
    scene.summary = f"A detachment fires at {target.name}, {entry.aim}."
    side = scene.state.opponent_of(target.side)
    blow = Blow(by=None, side=side, strength=entry.strength, facing=entry.arc, aim=AIM[entry.aim])
    modifiers = _target_modifiers(scene, target, entry.target_moved, covered=half_hidden(entry.sight, entry.cover))
    hits = roll_to_hit(
        scene, scene.dice, blow, what="The detachment", shots=entry.shots, skill=DETACHMENT_GUNNERY, modifiers=modifiers
    )
    _land(scene, blow, target, hits)


def _target_modifiers(scene: Scene, target: Titan, given: float | None, *, covered: bool) -> list[tuple[int, str]]:
    moved = distance_moved(scene.state, target) if given is None else given
    return [
        (UNMOVED * (moved == 0), "target unmoved"),
        (HARD_TO_HIT * (moved >= FAST), f"target moved {FAST}cm or more"),
        (HARD_TO_HIT * covered, "cover"),
        (HARD_TO_HIT * (target.figures.profile.man >= NIMBLE), "target’s Manoeuvre"),
    ]


def _land(scene: Scene, blow: Blow, target: Titan, hits: int) -> None:
    rivals = units.touching(scene.state, target, friends=False) if units.optional_rules(scene.state) else []
    strays = 0
    if rivals and hits:
        rival = rivals[0]
        faces = f"1-{STRAYS_ON - 1} strikes {target.name}, {STRAYS_ON}-6 {rival.name}"
        text = f"{counted(hits, 'hit')} into the duel: {faces}"
        sort = succeeds_on(STRAYS_ON, "strays", "on target")
        roll = scene.dice.pool("stray", text, count=hits, sort=sort, side=blow.side)
        strays = sum(face >= STRAYS_ON for face in roll)
        scene.say(f"{text}{rolled(roll)}.")
    wound(scene, scene.dice, blow, target.id, absorb(scene, scene.dice, blow, target.id, hits - strays))
    if strays:
        dice = scene.dice.within("stray")
        wound(scene, dice, blow, rivals[0].id, absorb(scene, dice, blow, rivals[0].id, strays))


def _moved_field(name: str, label: str, *, rare: bool) -> Field:
    hint = "0 if it has not moved. Empty: as logged, or else under 20cm."
    return Field(name=name, label=label, kind="number", hint=hint, rare=rare)


def _attack_form(state: State, titan: Titan, mount: str) -> EntryForm | None:
    declared = declaration(titan, mount)
    targets = [state.units[declared[0]]] if declared else state.enemies_of(titan)
    if not targets or not can_fire(titan, mount):
        return None
    weapon = titan.figures.weapons[mount]
    ranges = (Option("within", f"Within {weapon.range}cm"), Option("beyond", "Beyond"))
    clear = targets if declared else units.targets_for(state, titan) or targets
    last = goes.last_attack(titan, clear)
    fields = (
        units.target_field(targets, chosen=last.get("target", clear[0].id)),
        aim_field(declared[1] if declared else last.get("aim", "high")),
        facing_field(chosen=last.get("arc", "front")),
        replace(_SIGHT, value=last["sight"]) if last.get("sight", "none") != "none" else _SIGHT,
        _moved_field("moved", "Firer moved (cm)", rare=units.keeps_turns(state)),
        _moved_field("target_moved", "Target moved (cm)", rare=units.keeps_turns(state)),
        Field(name="range", label="Range", options=ranges, rare=True),
    )
    usual = state.phase == "shooting" and phases.has_more(state, titan) and mount in units.unfired(titan)
    return EntryForm(f"Fire {weapon.name}", {"weapon": mount}, fields, usual=usual)


def _support_forms(state: State) -> Iterator[EntryForm]:
    if targets := state.survivors():
        shots = Field(name="shots", label="Shots", kind="number", value=1, required=True)
        strength = Field(name="strength", label="Strength", kind="number", required=True)
        moved = _moved_field("target_moved", "Target moved (cm)", rare=True)
        fields = (units.target_field(targets), shots, strength, aim_field(), facing_field(), _SIGHT, moved)
        yield EntryForm("Fire from a detachment", {}, fields)


_QUESTIONS = ("hit", "stray", "shield", "location", "struck", "armour", "weapon", "damage", "result", "shutdown")
ATTACK = EntryKind(Attack, attack, questions=_QUESTIONS, rolls=("hit", "strength", "damage"), part_form=_attack_form)
SUPPORT = EntryKind(Support, support, questions=_QUESTIONS, rolls=("hit", "damage"), battle_forms=_support_forms)
