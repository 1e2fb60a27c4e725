"""Moves, their hazards, and passengers. The players measure; a move need be logged only where it risks something."""

from rules_core.dice import shown
from rules_core.names import counted
from rules_core.refusal import Refusal
from rules_core.titan_legions.battle import actions, units
from rules_core.titan_legions.battle.emperors import engines
from rules_core.titan_legions.battle.units import Fighter, Table

_BOGS_DOWN = 3
_TRANSFERRED = units.TURN + "transferred"


def allowance(unit: Fighter) -> int | None:
    """The centimetres that its order allows, or None where plasma or a speed order decides."""
    figures, order = unit.figures, units.order(unit)
    if figures.plasma or figures.krew:
        return None
    if units.SHUT_DOWN in unit.marks:
        return 0
    doubled = figures.command or order in ("charge", units.FALL_BACK)
    full = (figures.charge or 2 * figures.move) if doubled else figures.move if order == "advance" else 0
    return full // 2 if any(weapon.special == "deathstrike" for weapon in figures.weapons.values()) else full


def reminders(unit: Fighter) -> list[str]:
    """The rules of movement that only the table can judge."""
    figures, lines = unit.figures, []
    if figures.titan and figures.size != "emperor":
        lines.append("Moves straight, with one turn of up to 90°. Difficult ground halves the move.")
    if units.models(unit) > 1:
        lines.append("Each model stays within 6cm of another of its unit; a split unit re-forms when it next moves.")
    if figures.flight == "skimmer":
        lines.append("Skimmer: may pop up on First Fire orders.")
    if figures.flight == "flyer":
        lines.append("Flyer: at high level it is 25cm further off to shooters. It crashes short of a minimum move.")
    if any("snap-fire" in weapon.traits for weapon in figures.weapons.values()):
        lines.append("Snap-fire: while able to fire first, it may shoot during the enemy’s movement.")
    return lines


def move(scene: Table, entry: actions.Move) -> None:
    unit = scene.unit(entry.unit)
    units.check_standing(scene, unit)
    _check_count(unit, entry.marsh + entry.crashed)
    if entry.crashed and unit.figures.flight != "flyer":
        raise Refusal("not_a_flyer", f"{unit.name} is no flyer, so it cannot crash. Leave “crashed” out.")
    units.expect(scene, "movement", "A move")
    scene.summary = f"{unit.name} moves" + ("." if entry.distance is None else f" {entry.distance}cm.")
    engines.check_move(scene, unit, entry.distance, difficult=entry.difficult)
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


def embark(scene: Table, entry: actions.Embark) -> None:
    unit, carrier = scene.unit(entry.unit), scene.unit(entry.carrier)
    units.check_standing(scene, unit)
    units.check_standing(scene, carrier)
    if unit.figures.titan or carrier.side != unit.side or carrier.id == unit.id or units.ABOARD in carrier.marks:
        raise Refusal("bad_carrier", f"{carrier.name} cannot carry {unit.name}. Put troops aboard a friendly machine.")
    _transfer(scene, unit, carrier.id)
    scene.summary = f"{unit.name} boards {carrier.name}."


def disembark(scene: Table, entry: actions.Disembark) -> None:
    unit = scene.unit(entry.unit)
    carrier = _carrier_of(scene, unit)
    if not unit.figures.command and units.order(unit) == "first-fire":
        scene.warn(f"{unit.name} needs Advance or Charge orders to leave {carrier.name}.")
    _transfer(scene, unit, None)
    scene.summary = f"{unit.name} leaves {carrier.name}."


def hit_troops(scene: Table, entry: actions.TroopsHit) -> None:
    unit = scene.unit(entry.unit)
    by = entry.by and scene.unit(entry.by).id
    scene.summary = f"{unit.name} is hit aboard {_carrier_of(scene, unit).name}."
    _check_count(unit, entry.models)
    lost = entry.models
    if unit.figures.save and (needs := unit.figures.save - entry.modifier) <= 6:
        text = f"{unit.name}: saves, {needs}+"
        roll = scene.dice.pool(
            "save", text, count=lost, sort=lambda face: "saved" if face >= needs else "failed", side=unit.side
        )
        scene.say(f"{text}, rolls {shown(roll)}.")
        lost = sum(face < needs for face in roll)
    units.lose_models(scene, unit.id, lost, by=by)


def _halt(unit: Fighter, turn: int) -> str | None:
    reasons = {units.ROOTED: "its plasma destructor has drained it", units.FROZEN: "it is immobilised"}
    return next((why for mark, why in reasons.items() if unit.marks.get(mark) == str(turn)), None)


def _carrier_of(scene: Table, unit: Fighter) -> Fighter:
    units.check_standing(scene, unit)
    if units.ABOARD not in unit.marks:
        raise Refusal("not_aboard", f"{unit.name} is not aboard anything. Log its “embark” first.")
    return scene.unit(unit.marks[units.ABOARD])


def _transfer(scene: Table, unit: Fighter, carrier: str | None) -> None:
    if _TRANSFERRED in unit.marks:
        scene.warn(f"{unit.name} may not both board and leave a carrier in one turn.")
    if scene.state.phase:  # Before the first turn, troops simply deploy aboard.
        scene.mark(unit.id, _TRANSFERRED, "yes")
        scene.say("Carrier and passengers share one move, in proportion. Ordinary passengers do not fight.")
    scene.mark(unit.id, units.ABOARD, carrier)


def _check_count(unit: Fighter, count: int) -> None:
    if count > (left := units.models(unit)):
        raise Refusal("too_many", f"{unit.name} has {counted(left, 'model')} left, not {count}. Give fewer.")


def _bogged_down(scene: Table, unit: Fighter, count: int) -> int:
    if not count or unit.figures.size == "infantry":
        return 0
    text = f"{unit.name}: marsh, lost on 1-{_BOGS_DOWN}"
    roll = scene.dice.pool(
        "marsh", text, count=count, sort=lambda face: "lost" if face <= _BOGS_DOWN else "safe", side=unit.side
    )
    roll = scene.reroll(unit.id, "marsh", roll, scene.dice, failed=lambda face: face <= _BOGS_DOWN)
    scene.say(f"{text}, rolls {shown(roll)}.")
    return sum(face <= _BOGS_DOWN for face in roll)
