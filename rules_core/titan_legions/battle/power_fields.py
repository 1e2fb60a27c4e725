"""A Gargant's roll for its power fields, made before the battle or as the first hit meets them."""

from rules_core.battle.entries import Entry
from rules_core.battle.entry_kinds import EntryKind, one_tap
from rules_core.dice import Dice
from rules_core.names import counted
from rules_core.refusal import Refusal
from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.units import Scene, Unit


class PowerFields(Entry, frozen=True, kw_only=True, tag="power-fields"):
    unit: str


def fields_unrolled(unit: Unit) -> bool:
    return bool(unit.figures.shield_die) and units.FIELDS_ROLLED not in unit.marks


def roll_fields(scene: Scene, entry: PowerFields) -> None:
    unit = scene.unit(entry.unit)
    if not fields_unrolled(unit):
        raise Refusal("no_field_roll", f"{unit.name} has no power fields left to roll for. Adjust its shields instead.")
    scene.summary = f"{unit.name} rolls for power fields."
    scene.summary = _rolled_fields(scene, unit, scene.dice)


def settle_fields(scene: Scene, unit_id: str, dice: Dice, *, hits: int) -> None:
    """Asks for the roll, if it was never made, before these hits meet the fields.

    An entry that already brings the dice which follow was played out at the table, and is too late to ask.
    """
    unit = scene.unit(unit_id)
    if not (hits and fields_unrolled(unit)):
        return
    if f"{dice.path}fields" in dice.answers or dice.answers.keys() <= dice.asked.keys():
        scene.say(_rolled_fields(scene, unit, dice))
    elif units.shields(unit) - hits < unit.figures.shield_die - 1:  # A lower roll would have let one through.
        scene.warn(f"The power fields of {unit.name} were never rolled, so it has the most that it could.")


def _rolled_fields(scene: Scene, unit: Unit, dice: Dice) -> str:
    """Until this roll its track starts at the most that it could have, so any already lost stay lost."""
    sides = unit.figures.shield_die

    def read(face: int) -> int:
        return face if sides == 6 else (face + 1) // 2

    text = f"{unit.name}: D{sides}+{unit.figures.shields} power fields"
    roll = dice.die("fields", text, sort=lambda face: str(read(face)), side=unit.side)
    (roll,) = scene.reroll(unit.id, "fields", (roll,), dice, failed=lambda face: read(face) < sides)
    scene.move(unit.id, "shields", read(roll) - sides)
    scene.mark(unit.id, units.FIELDS_ROLLED, "yes")
    return f"{unit.name} starts with {counted(unit.figures.shields + read(roll), 'power field')}."


POWER_FIELDS = EntryKind(
    PowerFields, roll_fields, questions=("fields",), unit_forms=one_tap("Roll power fields", fields_unrolled)
)
