"""Moves and their hazards. The players measure, so a move need be logged only where it risks something."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from rules_core.battle.entries import Entry
from rules_core.battle.entry_kinds import EntryKind
from rules_core.dice import rolled, succeeds_on
from rules_core.forms import EntryForm, Field
from rules_core.refusal import Refusal
from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.emperors import datacards
from rules_core.titan_legions.battle.units import Scene, State, Unit
from rules_core.titan_legions.figures import Count

_BOGS_DOWN = 3


class Move(Entry, frozen=True, kw_only=True, tag="move"):
    unit: str
    distance: Annotated[int, Meta(ge=0, le=1000)] | None = None
    difficult: bool = False
    marsh: Count = 0  # Those that enter or move in one.
    crashed: Count = 0  # Flyers short of their minimum move.


def allowance(unit: Unit) -> int | None:
    """The centimetres that its order allows, or None where plasma or a speed order decides."""
    figures, order = unit.figures, units.order(unit)
    if figures.plasma or figures.krew:
        return None
    if units.SHUT_DOWN in unit.marks:
        return 0
    doubled = figures.command or order in ("charge", units.FALL_BACK)
    full = (figures.charge or 2 * figures.move) if doubled else figures.move if order == "advance" else 0
    return full // 2 if any(weapon.special == "deathstrike" for weapon in figures.weapons.values()) else full


def farthest(unit: Unit, turn: int) -> int | None:
    """The most centimetres that it may move, or None where its plasma or speed order was never logged."""
    if _halt(unit, turn):
        return 0
    return limits[1] if (limits := datacards.reach(unit)) else allowance(unit)


def reminders(unit: Unit) -> list[str]:
    """The rules of movement that only the table can judge."""
    figures, lines = unit.figures, []
    if figures.titan and figures.size != "emperor":
        lines.append("Turning: it moves straight, with one turn of up to 90°. Difficult ground halves the move.")
    if units.models(unit) > 1:
        lines.append(
            "Coherency: each model stays within 6cm of another of its unit; a split unit re-forms when it next moves."
        )
    if figures.flight == "skimmer":
        lines.append("Skimmer: may pop up on First Fire orders.")
    if figures.flight == "flyer":
        lines.append("Flyer: at high level it is 25cm further off to shooters. It crashes short of a minimum move.")
    if any("snap-fire" in weapon.traits for weapon in figures.weapons.values()):
        lines.append("Snap-fire: while able to fire first, it may shoot during the enemy’s movement.")
    return lines


def move(scene: Scene, entry: Move) -> None:
    unit = units.standing_unit(scene, entry.unit)
    units.check_count(unit, entry.marsh + entry.crashed)
    if entry.crashed and unit.figures.flight != "flyer":
        raise Refusal("not_a_flyer", f"{unit.name} is no flyer, so it cannot crash. Leave “crashed” out.")
    units.expect(scene, "movement", "A move")
    scene.summary = f"{unit.name} moves" + ("." if entry.distance is None else f" {entry.distance}cm.")
    datacards.check_move(scene, unit, entry.distance, difficult=entry.difficult)
    if (halt := _halt(unit, scene.state.round)) and entry.distance != 0:
        scene.warn(f"{unit.name} may not move this turn: {halt}.")
    elif (most := allowance(unit)) is not None:
        most //= 2 if entry.difficult else 1
        if not most and entry.distance != 0:
            scene.warn(f"{unit.name} may not move: it needs Advance or Charge orders, and power.")
        elif (entry.distance or 0) > most:
            scene.warn(f"{unit.name} may move only {most}cm.")
    lost = entry.crashed + _bogged_down(scene, unit, entry.marsh)
    if lost and unit.figures.titan:
        units.destroy(scene, unit.id, None, by=None, dice=scene.dice)
    elif lost:
        units.lose_models(scene, unit.id, lost, by=None)


def _halt(unit: Unit, turn: int) -> str | None:
    reasons = {units.ROOTED: "its plasma destructor has drained it", units.FROZEN: "it is immobilised"}
    return next((why for mark, why in reasons.items() if unit.marks.get(mark) == str(turn)), None)


def _bogged_down(scene: Scene, unit: Unit, count: int) -> int:
    if not count or unit.figures.size == "infantry":
        return 0
    text = f"{unit.name}: marsh, lost on 1-{_BOGS_DOWN}"
    roll = scene.dice.pool("marsh", text, count=count, sort=succeeds_on(_BOGS_DOWN + 1, "safe", "lost"), side=unit.side)
    roll = scene.reroll(unit.id, "marsh", roll, scene.dice, failed=lambda face: face <= _BOGS_DOWN)
    scene.say(f"{text}{rolled(roll)}.")
    return sum(face <= _BOGS_DOWN for face in roll)


def _forms(state: State, unit: Unit) -> Iterator[EntryForm]:
    if state.phase != "movement":
        return
    fields = [
        Field(name="distance", label="Distance, cm", kind="number"),
        Field(name="difficult", label="Difficult ground", kind="toggle", control="chips"),
    ]
    if unit.figures.size != "infantry":
        fields.append(Field(name="marsh", label="Models in marsh", kind="number", rare=True))
    if unit.figures.flight == "flyer":
        fields.append(Field(name="crashed", label="Models short of their minimum move", kind="number", rare=True))
    most = farthest(unit, state.round)
    yield EntryForm(f"Move up to {most}cm" if most else "Move", {}, tuple(fields))


MOVE = EntryKind(Move, move, questions=("marsh",), unit_forms=_forms)
