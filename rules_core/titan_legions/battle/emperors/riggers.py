"""A Mega-Gargant's damage control: Riggers mend, and Riggers and Boyz fight fires."""

from collections.abc import Iterator

from rules_core.battle.entries import Entry
from rules_core.battle.entry_kinds import EntryKind
from rules_core.dice import rolled, succeeds_on
from rules_core.forms import EntryForm, Field, Option
from rules_core.names import counted
from rules_core.refusal import Refusal
from rules_core.titan_legions.battle.emperors import krew
from rules_core.titan_legions.battle.units import TURN, Scene, State, Unit, harmed, occupied, rule, set_condition
from rules_core.titan_legions.figures import Count


class DamageControl(Entry, frozen=True, kw_only=True, tag="riggers"):
    """How many squads do each job."""

    unit: str
    repairing: Count = 0
    riggers_on_fires: Count = 0
    boyz_on_fires: Count = 0


def idle(unit: Unit, stand: str) -> int | None:
    """The squads with no job yet this turn, or None if the krew was never drawn."""
    aboard = krew.aboard(unit, stand)
    return None if aboard is None else max(0, aboard - _busy(unit, stand))


def mendable(state: State, unit: Unit) -> list[str]:
    held = occupied(state, unit)
    return [location for location, now in harmed(unit).items() if now == "damaged" and location not in held]


def damage_control(scene: Scene, entry: DamageControl) -> None:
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


def _busy(unit: Unit, stand: str) -> int:
    return int(unit.marks.get(f"{TURN}busy {stand}", 0))


def _assign(scene: Scene, unit: Unit, stand: str, squads: int) -> None:
    free = idle(unit, stand)
    if free is not None and squads > free:
        message = f"{unit.name} has {counted(free, 'squad')} of {stand.capitalize()} free, not {squads}."
        scene.forbid("not_enough_squads", f"{message} Each does one job a turn.", source=rule("Mega-Gargant Repairs"))
    if squads:
        scene.mark(unit.id, f"{TURN}busy {stand}", str(_busy(unit, stand) + squads))


def _repair(scene: Scene, unit: Unit, squads: int) -> int:
    each = 1
    for amount, reason in scene.amounts(unit.id, "rigger dice"):
        each += amount
        scene.say(f"{reason}: {counted(each, 'die', 'dice')} for each squad.")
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


def _successes(scene: Scene, unit: Unit, name: str, on: str, count: int) -> int:
    modifiers = [*scene.amounts(unit.id, on), *scene.manual(name)]
    needs = 6 - sum(amount for amount, _ in modifiers)
    text = f"{unit.name}: {on}, {needs}+" + "".join(f" ({reason} {amount:+})" for amount, reason in modifiers)
    roll = scene.dice.pool(name, text, count=count, sort=succeeds_on(needs, "success", "fail"), side=unit.side)
    roll = scene.reroll(unit.id, on, roll, scene.dice, failed=lambda face: face < needs)
    scene.say(f"{text}{rolled(roll)}.")
    return sum(face >= needs for face in roll)


def _jobs(state: State, unit: Unit) -> Iterator[Field]:
    """Every free squad starts with a job, and fires come first."""
    burning = bool(unit.tracks.get("fires"))
    jobs = (
        ("repairing", "Rigger squads repairing", "riggers", bool(mendable(state, unit)), not burning),
        ("riggers_on_fires", "Rigger squads fighting fires", "riggers", burning, True),
        ("boyz_on_fires", "Boyz squads fighting fires", "boyz", burning, True),
    )
    for name, label, stand, needed, usual in jobs:
        free = idle(unit, stand)
        if needed and free != 0:
            hint = "" if free is None else f"{free} free"
            yield Field(name=name, label=label, kind="number", value=(free or 1) if usual else 0, hint=hint)


def have_work(state: State, unit: Unit) -> bool:
    return bool(unit.figures.krew) and any(_jobs(state, unit))


def _forms(state: State, unit: Unit) -> Iterator[EntryForm]:
    if unit.figures.krew and (jobs := tuple(_jobs(state, unit))):
        yield EntryForm("Repair and fight fires", {}, jobs)


_ROLLS = ("repair", "fire-fighting")
DAMAGE_CONTROL = EntryKind(DamageControl, damage_control, questions=(*_ROLLS, "mend"), rolls=_ROLLS, unit_forms=_forms)
