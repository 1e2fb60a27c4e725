"""The dice that are rolled before the first turn."""

from itertools import count

from rules_core.dice import Dice, shown
from rules_core.names import counted
from rules_core.refusal import Refusal
from rules_core.titan_legions.battle import actions, units
from rules_core.titan_legions.battle.units import Fighter, Table


def roll_off(scene: Table, name: str, text: str, *, tie_goes_to: str | None = None) -> str:
    """The side with the higher D6. A tie that goes to nobody is rolled again, as `name-2`."""
    sides = scene.state.setup.sides
    attempts = count(1)
    while True:
        attempt = next(attempts)
        asked = name if attempt == 1 else f"{name}-{attempt}"
        first, second = (scene.dice.within(side.id).die(asked, f"{side.name}: {text}", side=side.id) for side in sides)
        scene.say(f"{sides[0].name} rolls {first} and {sides[1].name} rolls {second}.")
        if first != second:
            return sides[first < second].id
        if tie_goes_to:
            return tie_goes_to


def lay_terrain(scene: Table, entry: actions.Terrain) -> None:
    def pieces(face: int) -> int:
        return (face + 1) // 2

    scene.summary = "Terrain."
    text = "Terrain: a die for each 2ft square"
    roll = scene.dice.pool("terrain", text, count=entry.squares, sort=lambda face: counted(pieces(face), "piece"))
    scene.summary = f"Pieces of terrain, square by square: {shown(tuple(map(pieces, roll)))}."
    scene.say("Each side then places four objectives, 25cm or more from the edges and from each other.")


def pick_edge(scene: Table, entry: actions.TableEdge) -> None:
    scene.summary = "Table edge."
    scene.summary = f"{scene.side(roll_off(scene, 'edge', 'table edge')).name} picks its table edge."


def fields_unrolled(unit: Fighter) -> bool:
    return bool(unit.figures.shield_die) and units.FIELDS_ROLLED not in unit.marks


def roll_fields(scene: Table, entry: actions.PowerFields) -> None:
    unit = scene.unit(entry.unit)
    if not fields_unrolled(unit):
        raise Refusal("no_field_roll", f"{unit.name} has no power fields left to roll for. Adjust its shields instead.")
    scene.summary = f"{unit.name} rolls for power fields."
    scene.summary = _rolled_fields(scene, unit, scene.dice)


def settle_fields(scene: Table, unit_id: str, dice: Dice, *, hits: int) -> None:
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


def _rolled_fields(scene: Table, unit: Fighter, dice: Dice) -> str:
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
