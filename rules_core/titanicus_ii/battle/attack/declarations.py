"""Who may shoot at whom, and declaring it before any die is rolled."""

from collections.abc import Iterator
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from rules_core.battle.entries import Entry
from rules_core.battle.entry_kinds import EntryKind
from rules_core.forms import EntryForm, Field, Option
from rules_core.refusal import Refusal
from rules_core.titanicus_ii.battle import units
from rules_core.titanicus_ii.battle.turn.movement import Centimetres
from rules_core.titanicus_ii.battle.units import Scene, State, Titan
from rules_core.titanicus_ii.figures import Facing

_RULE = units.source("Shooting")
Aim: TypeAlias = Literal["high", "low"]
Sight: TypeAlias = Literal["clear", "cover", "legs-hidden", "cover-legs-hidden", "legs-only", "none"]
Hidden: TypeAlias = Annotated[int, Meta(ge=0, le=100)]  # Per cent of the target.
_AIMS = (Option("high", "Aim high", "+1 on location"), Option("low", "Aim low", "-1 on location"))


class Aimed(Entry, frozen=True, kw_only=True):
    unit: str
    weapon: str
    in_arc: bool = True
    sight: Sight = "clear"
    cover: Hidden = 0


class Declare(Aimed, frozen=True, kw_only=True, tag="declare"):
    target: str
    aim: Aim


class Attack(Aimed, frozen=True, kw_only=True, tag="attack"):
    target: str | None = None  # Left out, the target and aim are those declared.
    aim: Aim | None = None
    range: Centimetres | Literal["within", "close", "short", "long", "beyond"] = "within"
    arc: Facing = "front"
    moved: Centimetres | None = None  # Left out, either distance is the one logged this turn.
    target_moved: Centimetres | None = None


def declare(scene: Scene, entry: Declare) -> None:
    titan = units.in_play(scene, entry.unit)
    mount, target = units.mount_named(titan, entry.weapon), units.in_play(scene, entry.target)
    pending = scene.state.pending
    rolling = pending and pending.answered and pending.action["type"] == "attack" and pending.action["unit"] == titan.id
    if units.SHOT in titan.marks or rolling:
        message = f"{titan.name} has begun to roll, so its targets are fixed. Fire as declared."
        scene.forbid("declared_late", message, source=_RULE)
    check_shot(scene, entry, mount, target, entry.aim)
    scene.mark(titan.id, units.DECLARED + mount, f"{entry.aim} {target.id}")
    scene.summary = f"{titan.name} declares {titan.figures.weapons[mount].name} at {target.name}, {entry.aim}."


def declaration(titan: Titan, mount: str) -> tuple[str, Aim] | None:
    aim, _, target = titan.marks.get(units.DECLARED + mount, "").partition(" ")
    return (target, "low" if aim == "low" else "high") if target else None


def _has_declared(titan: Titan) -> bool:
    return any(mark.startswith(units.DECLARED) for mark in titan.marks)


def commit(scene: Scene, entry: Attack, mount: str) -> tuple[Titan, Aim]:
    """The attack's target and aim, held to what was declared. A log may leave declarations out altogether."""
    titan = scene.unit(entry.unit)
    name, declared = titan.figures.weapons[mount].name, declaration(titan, mount)
    target_id = entry.target or (declared[0] if declared else None)
    if target_id is None:
        raise Refusal("no_target", f"{name} has no declared target. Give the attack a “target”.")
    aim: Aim = entry.aim or (declared[1] if declared else "low" if entry.sight == "legs-only" else "high")
    target = scene.unit(target_id) if declared and declared[0] == target_id else units.in_play(scene, target_id)
    if declared and declared != (target_id, aim):
        message = f"{name} was declared at {scene.unit(declared[0]).name}, {declared[1]}. Fire it as declared."
        scene.forbid("not_as_declared", message, source=_RULE)
    if (earlier := titan.marks.get(units.FIRED + mount)) == target_id:
        scene.warn(f"{name} has already fired this turn.")
    elif earlier:
        message = f"{name} fired at {scene.unit(earlier).name} this turn, and cannot split its fire. Use another."
        scene.forbid("split_fire", message, source=_RULE)
    elif not declared and units.SHOT in titan.marks and _has_declared(titan):
        scene.forbid("declared_late", f"{name} was not declared before the first die. Use another.", source=_RULE)
    check_shot(scene, entry, mount, target, aim)
    return target, aim


def spend(scene: Scene, unit_id: str, mount: str, target_id: str) -> None:
    """Without turns in the log, a Titan's volley ends with its last declared weapon."""
    if units.keeps_turns(scene.state):
        scene.mark(unit_id, units.FIRED + mount, target_id)
    else:
        scene.mark(unit_id, units.DECLARED + mount, None)
    shooting = units.keeps_turns(scene.state) or _has_declared(scene.unit(unit_id))
    scene.mark(unit_id, units.SHOT, "yes" if shooting else None)


def check_shot(scene: Scene, entry: Aimed, mount: str, target: Titan, aim: Aim) -> None:
    titan = scene.unit(entry.unit)
    weapon = titan.figures.weapons[mount]
    if not weapon.range:
        raise Refusal("close_combat_weapon", f"{weapon.name} is for close combat. Log a fight instead.")
    if target.id == titan.id:
        raise Refusal("own_target", f"{titan.name} cannot shoot itself. Pick an enemy.")
    arc = next(each.arc for each in titan.figures.profile.mounts if each.name == mount)
    duelling, out_of_arc = units.touching(scene.state, titan, friends=False), not entry.in_arc and arc != "all round"
    bars = (
        (target.side == titan.side, "friendly_target", f"{target.name} is a friend. Pick an enemy."),
        (not units.works(titan, mount), "weapon_disabled", f"{weapon.name} is out of action. Use another weapon."),
        (units.OVERCHARGED in titan.marks, "overcharged", f"{titan.name} overcharged, so it must wait a turn to fire."),
        (duelling, "in_duel", f"{titan.name} is in close combat. Fight instead."),
        (out_of_arc, "out_of_arc", f"{target.name} is outside the {arc} arc. Pick another."),
    )
    for barred, code, message in bars:
        if barred:
            scene.forbid(code, message, source=_RULE)
    check_target(scene, target, entry.sight, entry.cover, aim)


def half_hidden(sight: Sight, cover: int) -> bool:
    """Hidden legs alone only forbid aiming low. Legs alone are taken for under half, unless `cover` says otherwise."""
    return cover >= 50 or sight in ("cover", "cover-legs-hidden", "none") or (sight == "legs-only" and not cover)


def check_target(scene: Scene, target: Titan, sight: Sight, cover: int, aim: Aim) -> None:
    duel = units.touching(scene.state, target, friends=False) and not units.optional_rules(scene.state)
    bars = (
        (duel, "in_duel", f"{target.name} is in close combat, and cannot be shot. Pick another target."),
        (sight == "none" or cover == 100, "no_sight", f"Too little of {target.name} can be seen. Pick another target."),
        (sight.endswith("legs-hidden") and aim == "low", "bad_aim", f"The legs of {target.name} are hidden. Aim high."),
        (sight == "legs-only" and aim == "high", "bad_aim", f"Only the legs of {target.name} show. Aim low."),
    )
    for barred, code, message in bars:
        if barred:
            scene.forbid(code, message, source=_RULE)


def aim_field(chosen: str = "high") -> Field:
    return Field(name="aim", label="Aim", options=_AIMS, value=chosen, required=True, control="chips")


def can_fire(titan: Titan, mount: str) -> bool:
    return not titan.loss and units.works(titan, mount) and titan.figures.weapons[mount].range > 0


def _forms(state: State, titan: Titan) -> Iterator[EntryForm]:
    weapons = titan.figures.weapons
    guns = tuple(Option(mount, weapons[mount].name, mount) for mount in weapons if can_fire(titan, mount))
    if guns and units.SHOT not in titan.marks and (enemies := state.enemies_of(titan)):
        weapon = Field(name="weapon", label="Weapon", options=guns, required=True)
        yield EntryForm("Declare a target", {}, (weapon, units.target_field(enemies), aim_field()))


DECLARE = EntryKind(Declare, declare, unit_forms=_forms)
