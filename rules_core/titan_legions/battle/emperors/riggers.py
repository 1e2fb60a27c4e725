"""A Mega-Gargant's damage control: Riggers mend, and Riggers and Boyz fight fires."""

from rules_core.dice import shown
from rules_core.forms import Option
from rules_core.names import counted
from rules_core.refusal import Refusal
from rules_core.titan_legions.battle.emperors import krew
from rules_core.titan_legions.battle.emperors.actions import DamageControl
from rules_core.titan_legions.battle.units import TURN, Battle, Fighter, Table, harmed, occupied, rule, set_condition


def idle(unit: Fighter, stand: str) -> int | None:
    """The squads with no job yet this turn, or None if the krew was never drawn."""
    aboard = krew.aboard(unit, stand)
    return None if aboard is None else max(0, aboard - _busy(unit, stand))


def mendable(state: Battle, unit: Fighter) -> list[str]:
    held = occupied(state, unit)
    return [location for location, now in harmed(unit).items() if now == "damaged" and location not in held]


def damage_control(scene: Table, entry: DamageControl) -> None:
    unit, _ = krew.mega_gargant(scene, entry.unit)
    fighting = entry.riggers_on_fires + entry.boyz_on_fires
    if not entry.repairing and not fighting:
        raise Refusal("no_squads", "No squad has a job. Say how many repair, or how many fight fires.")
    if entry.repairing and not mendable(scene.state, unit):
        raise Refusal("nothing_to_repair", f"{unit.name} has no damage that Riggers can mend. Send none to repair.")
    if fighting and not unit.tracks.get("fires"):
        raise Refusal("no_fires", f"{unit.name} is not burning. Send nobody to fight fires.")
    _assign(scene, unit, "riggers", entry.repairing + entry.riggers_on_fires)
    _assign(scene, unit, "boyz", entry.boyz_on_fires)
    if scene.state.phase not in (None, "end"):
        scene.warn("The krew repair and fight fires in the end phase.")
    scene.summary = f"The krew of {unit.name} set to work."
    if entry.repairing:
        scene.summary += f" {counted(_repair(scene, unit, entry.repairing), 'location')} mended."
    if fighting:
        out = -scene.move(unit.id, "fires", -_successes(scene, unit, "fire-fighting", "fire fighting", fighting))
        scene.summary += f" {counted(out, 'fire')} put out, {unit.tracks['fires'] - out} left."


def _busy(unit: Fighter, stand: str) -> int:
    return int(unit.marks.get(f"{TURN}busy {stand}", 0))


def _assign(scene: Table, unit: Fighter, stand: str, squads: int) -> None:
    free = idle(unit, stand)
    if free is not None and squads > free:
        message = f"{unit.name} has {counted(free, 'squad')} of {stand.capitalize()} free, not {squads}."
        scene.forbid("not_enough_squads", f"{message} Each does one job a turn.", source=rule("Mega-Gargant Repairs"))
    if squads:
        scene.mark(unit.id, f"{TURN}busy {stand}", str(_busy(unit, stand) + squads))


def _repair(scene: Table, unit: Fighter, squads: int) -> int:
    each = 1 + sum(amount for amount, _ in scene.amounts(unit.id, "rigger dice"))
    damaged = mendable(scene.state, unit)
    mended = min(len(damaged), _successes(scene, unit, "repair", "repair", squads * each))
    for number in range(1, mended + 1):
        location = damaged[0]
        if len(damaged) > mended - number + 1:
            options = [Option(name, krew.label(name)) for name in damaged]
            text = f"{unit.name}: the location that the Riggers mend"
            location = scene.dice.choice(f"mend-{number}", text, options=options, side=unit.side)
        damaged.remove(location)
        set_condition(scene, unit.id, location, "intact")
        scene.say(f"{krew.label(location)} is mended.")
    return mended


def _successes(scene: Table, unit: Fighter, name: str, on: str, count: int) -> int:
    modifiers = [*scene.amounts(unit.id, on), *scene.manual(name)]
    needs = 6 - sum(amount for amount, _ in modifiers)
    text = f"{unit.name}: {on}, {needs}+" + "".join(f" ({reason} {amount:+})" for amount, reason in modifiers)
    roll = scene.dice.pool(
        name, text, count=count, sort=lambda face: "success" if face >= needs else "fail", side=unit.side
    )
    roll = scene.reroll(unit.id, on, roll, scene.dice, failed=lambda face: face < needs)
    scene.say(f"{text}, rolls {shown(roll)}.")
    return sum(face >= needs for face in roll)
