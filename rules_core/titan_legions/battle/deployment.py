"""The dice that are rolled before the first turn."""

from itertools import count

from rules_core.dice import shown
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
    """Until this roll a Gargant has the most that it could have, so any already lost stay lost."""
    unit = scene.unit(entry.unit)
    sides = unit.figures.shield_die
    if not fields_unrolled(unit):
        raise Refusal("no_field_roll", f"{unit.name} has no power fields left to roll for. Adjust its shields instead.")

    def read(face: int) -> int:
        return face if sides == 6 else (face + 1) // 2

    scene.summary = f"{unit.name} rolls for power fields."
    text = f"{unit.name}: D{sides}+{unit.figures.shields} power fields"
    roll = scene.dice.die("fields", text, sort=lambda face: str(read(face)), side=unit.side)
    (roll,) = scene.reroll(unit.id, "fields", (roll,), scene.dice, failed=lambda face: read(face) < sides)
    scene.move(unit.id, "shields", read(roll) - sides)
    scene.mark(unit.id, units.FIELDS_ROLLED, "yes")
    scene.summary = f"{unit.name} starts with {counted(unit.figures.shields + read(roll), 'power field')}."
