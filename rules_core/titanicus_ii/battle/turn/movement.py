"""Moves, and Titans that touch."""

from collections.abc import Iterator
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from rules_core.battle.entries import Entry
from rules_core.battle.entry_kinds import EntryKind
from rules_core.forms import EntryForm, Field, Option
from rules_core.names import counted
from rules_core.refusal import Refusal
from rules_core.titanicus_ii.battle import units
from rules_core.titanicus_ii.battle.turn import phases
from rules_core.titanicus_ii.battle.units import Scene, State, Titan

ORDINARY_MOVE = 10.0  # Any distance that is neither standing still nor fast.
FAST = 20  # A target that moved this far is harder to hit.
# Moves that are not measured, since the rules ask no more than this. Each has a distance that counts the same.
_UNMEASURED = {"none": 0.0, "slow": ORDINARY_MOVE, "fast": float(FAST)}
_WORDS = {"slow": f"under {FAST}cm", "fast": f"{FAST}cm or more"}
Centimetres: TypeAlias = Annotated[float, Meta(ge=0, le=9999)]


class Move(Entry, frozen=True, kw_only=True, tag="move"):
    unit: str
    distance: Centimetres | Literal["none", "slow", "fast"]
    turns: Annotated[int, Meta(ge=0, le=99)] = 0  # Of 45 degrees.
    overcharge: bool = False


class Contact(Entry, frozen=True, kw_only=True, tag="contact"):
    """Enemies that touch are in close combat; friends may pool their shields."""

    unit: str
    target: str
    apart: bool = False


def move(scene: Scene, entry: Move) -> None:
    titan = units.in_play(scene, entry.unit)
    profile, rule = titan.figures.profile, units.source("Movement")
    if entry.overcharge and not units.optional_rules(scene.state):
        scene.forbid("optional_rule", "Overcharging is an optional rule, not in play. Move normally.", source=rule)
    speed = profile.speed * (2 if entry.overcharge else 1)
    distance = _centimetres(str(entry.distance))
    if distance > speed and entry.distance != "slow":
        scene.forbid("too_far", f"{titan.name} can move {speed}cm, not {distance:g}cm. Move less.", source=rule)
    if entry.turns > profile.man:
        message = f"{titan.name} can make {counted(profile.man, 'turn')} of 45°, not {entry.turns}. Make fewer."
        scene.forbid("too_many_turns", message, source=rule)
    if units.MOVED in titan.marks:
        scene.warn(f"{titan.name} has already moved this turn.")
    elif distance and phases.passed_over(scene.state, titan):
        scene.warn(f"{titan.name} was passed over for a Titan of higher Manoeuvre, so it cannot move this turn.")
    phases.take_go(scene, titan, "movement")
    units.mark_turn(scene, titan.id, units.MOVED, str(entry.distance))
    if entry.overcharge:
        units.mark_turn(scene, titan.id, units.OVERCHARGED)
    scene.remind(titan.id, "move")
    how = f"moves {how_far(str(entry.distance))}" if distance else "stands still"
    scene.summary = f"{titan.name} {how}{', overcharged' if entry.overcharge else ''}."


def how_far(distance: str) -> str:
    """A distance as its mark holds it, in words."""
    return _WORDS.get(distance) or f"{_centimetres(distance):g}cm"


def _centimetres(distance: str) -> float:
    return _UNMEASURED[distance] if distance in _UNMEASURED else float(distance)


def distance_moved(state: State, titan: Titan) -> float:
    """In a turn with no move logged, every Titan is taken to have made an ordinary one."""
    if any(units.MOVED in other.marks for other in state.units.values()):
        return _centimetres(titan.marks.get(units.MOVED, "none"))
    return ORDINARY_MOVE


def contact(scene: Scene, entry: Contact) -> None:
    titan, other = scene.unit(entry.unit), scene.unit(entry.target)
    touch(scene, titan, other, apart=entry.apart)
    how = "are apart" if entry.apart else "touch" if titan.side == other.side else "are in close combat"
    scene.summary = f"{titan.name} and {other.name} {how}."


def touch(scene: Scene, titan: Titan, other: Titan, *, apart: bool = False) -> None:
    if titan.id == other.id:
        raise Refusal("own_target", f"{titan.name} cannot meet itself. Pick another Titan.")
    scene.mark(titan.id, units.TOUCHING + other.id, None if apart else "yes")
    scene.mark(other.id, units.TOUCHING + titan.id, None if apart else "yes")


def _move_forms(state: State, titan: Titan) -> Iterator[EntryForm]:
    profile = titan.figures.profile
    hint = "Double Speed, and no weapons."
    toggle = Field(name="overcharge", label="Overcharge", kind="toggle", hint=hint, control="chips")
    overcharge = (toggle,) if units.optional_rules(state) else ()
    paces = [Option("none", "Stands still"), Option("slow", _WORDS["slow"].capitalize())]
    if profile.speed * (2 if overcharge else 1) >= FAST:
        paces.append(Option("fast", _WORDS["fast"]))
    pace = Field(name="distance", label="Distance", options=tuple(paces), required=True, control="buttons")
    usual = state.phase == "movement" and phases.has_more(state, titan)
    yield EntryForm("Move", {}, (pace, *overcharge), usual=usual, inline=True)
    measured = Field(name="distance", label="Distance (cm)", kind="number", value=profile.speed, required=True)
    turns = Field(name="turns", label="Turns of 45°", kind="number", hint=f"Up to {profile.man}.")
    yield EntryForm("Measured move", {}, (measured, turns, *overcharge))


def _contact_forms(state: State, titan: Titan) -> Iterator[EntryForm]:
    near = [*units.touching(state, titan, friends=False), *units.touching(state, titan, friends=True)]
    others = state.survivors() if units.optional_rules(state) else state.enemies_of(titan)
    if apart := [other for other in others if other.id != titan.id and other not in near]:
        yield EntryForm("Make contact", {}, (units.target_field(apart, "With"),))
    if near:
        yield EntryForm("Break contact", {"apart": True}, (units.target_field(near, "With"),))


MOVE = EntryKind(Move, move, unit_forms=_move_forms)
CONTACT = EntryKind(Contact, contact, unit_forms=_contact_forms)
