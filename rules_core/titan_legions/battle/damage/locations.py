"""Where a hit lands on a Titan or Gargant, and that location's save."""

import re
from typing import get_args

from rules_core.battle.state import track_label
from rules_core.dice import AS_A_TOTAL, Dice, shown
from rules_core.forms import Field, Option
from rules_core.names import listed, name_key
from rules_core.refusal import Refusal
from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.damage.blows import Blow, explained, nth, passes, total
from rules_core.titan_legions.battle.units import Scene, Unit
from rules_core.titan_legions.figures import Chart, Facing, Grid

MISS = "miss"
_AIM_DICE = {"aim-vertical": {1: "up", 6: "down"}, "aim-horizontal": {1: "left", 6: "right"}}
_STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1), "on target": (0, 0)}
_WEAPON_HEAD_SAVE = 2  # A Deathstrike's mount.
_FACINGS = tuple(Option(facing, facing.capitalize()) for facing in get_args(Facing))
ARC_FIELD = Field(name="arc", label="Facing struck", options=_FACINGS, value="front", control="chips")


def location_names(target: Unit) -> list[str]:
    """Its card's, or the usual ones where none is entered, and its weapons."""
    figures = target.figures
    usual = ("head", "hull", "boiler", "tracks") if figures.gargant else ("head", "carapace", "hull", "reactor", "legs")
    squares = [square for grid in figures.grids for row in grid.squares for square in row if square]
    rows = (*figures.chart.front, *figures.chart.rear) if figures.chart else ()
    entered = [*(part.name for part in figures.locations), *squares, *(row.location for row in rows if not row.mounts)]
    return list(dict.fromkeys([*(entered or usual), *(figures.weapons or ["weapon"])]))


def location_options(target: Unit) -> tuple[Option, ...]:
    weapons = target.figures.weapons
    return tuple(
        _location_option(name, weapons[name].name if name in weapons else "") for name in location_names(target)
    )


def _location_option(location: str, weapon: str) -> Option:
    """A mount that is named for its weapon goes by the weapon's name alone."""
    if weapon and name_key(location) in name_key(weapon):
        return Option(location, weapon)
    return Option(location, location.replace("-", " ").capitalize(), weapon)


def pick_location(scene: Scene, target_id: str, dice: Dice, *, side: str) -> str:
    """A location that `side` chooses."""
    target = scene.unit(target_id)
    return dice.choice("location", f"Pick a location on {target.name}.", options=location_options(target), side=side)


def aim(scene: Scene, target_id: str, blow: Blow, dice: Dice) -> str:
    """The location struck, or nothing for a miss."""
    if blow.location:
        return blow.location
    target = scene.unit(target_id)
    side = scene.unit(blow.by).side if blow.by else scene.state.opponent_of(target.side)
    grid = target.figures.grid(blow.arc)
    if grid is None and target.figures.chart:
        struck, square = _charted(target.figures.chart, target, blow, dice, side), MISS
    elif grid is None:
        scene.remind(blow.by or target_id, "aim")
        rolls = " twice" if blow.aim_rolls == 2 else ""
        start = " from the bottom row" if blow.bottom_row else ""
        text = f"Roll the aim dice{rolls}{start}. Where is {target.name} hit?"
        options = (*location_options(target), Option(MISS, "An empty or hidden square"))
        struck, square = dice.choice("location", text, options=options, side=side), MISS
    else:
        row, column = _aimed_square(grid, target, blow, dice, side)
        for number in range(1, blow.aim_rolls + 1):
            for name in _AIM_DICE:
                down, across = _STEPS[_aim_die(scene, name, blow, nth(dice, "aim", number), side)]
                row, column = row + down, column + across
        struck, square = grid.at(row, column) or MISS, f"{row + 1},{column + 1}"
    if struck == MISS or any(units.location_key(part) == struck or part == square for part in blow.hidden):
        scene.say("The hit lands on an empty or hidden square, and misses.")
        return ""
    scene.say(f"The hit lands on {target.name}, {units.location_words(target, struck)}.")
    return struck


def _charted(chart: Chart, target: Unit, blow: Blow, dice: Dice, side: str) -> str:
    """A blow from the bottom row strikes the chart's last location. The table says which of several weapons is hit."""

    def labelled(face: int) -> str:
        return chart.row(blow.arc, face).location if chart.dice == 1 else str(face)

    row = chart.rows(blow.arc)[-1]
    if not blow.bottom_row:
        text = f"Where is {target.name} hit? Roll {chart.dice}D{chart.sides} on its chart"
        roll = dice.pool(
            "chart", text, count=chart.dice, sides=chart.sides, sort=labelled, side=side, asking=AS_A_TOTAL
        )
        row = chart.row(blow.arc, sum(roll))
    weapons = [option for option in location_options(target) if option.value in row.mounts]
    if len(weapons) < 2:
        return weapons[0].value if weapons else row.location
    text = f"Which weapon of {target.name}? From the side it is the near one; otherwise roll a D6."
    return dice.choice("location", text, options=weapons, side=side)


def _aimed_square(grid: Grid, target: Unit, blow: Blow, dice: Dice, side: str) -> tuple[int, int]:
    squares = {(row, column): name for row, line in enumerate(grid.squares) for column, name in enumerate(line) if name}
    if blow.bottom_row:
        lowest = max((row for row, _ in squares), default=0)
        squares = {square: name for square, name in squares.items() if square[0] == lowest}
    if not squares:
        return 0, 0
    wanted = blow.aim
    if not wanted:
        options = [
            Option(f"{row + 1},{column + 1}", f"{track_label(name)}, row {row + 1}, column {column + 1}")
            for (row, column), name in squares.items()
        ]
        wanted = dice.choice("square", f"Which square of {target.name} is aimed at?", options=options, side=side)
    if given := re.fullmatch(r"\s*(\d{1,2})\s*,\s*(\d{1,2})\s*", wanted):
        fitting = [square for square in squares if square == (int(given[1]) - 1, int(given[2]) - 1)]
    else:
        fitting = [square for square, name in squares.items() if name == units.location_key(wanted)]
    if not fitting:
        cure = f"Aim at {listed(dict.fromkeys(squares.values()))}, or at one of their squares as “row,column”."
        cause = f"“{wanted}” cannot be aimed at on the {grid.facing} of {target.name}."
        raise Refusal("unknown_location", f"{cause} {cure}")
    return fitting[len(fitting) // 2]


def _aim_die(scene: Scene, name: str, blow: Blow, dice: Dice, side: str) -> str:
    arrows = _AIM_DICE[name]

    def shows(face: int) -> str:
        return arrows.get(face, "on target")

    face = dice.die(name, f"Aim die: {arrows[1]} (1), {arrows[6]} (6) or on target (2-5)", sort=shows, side=side)
    if blow.by:
        (face,) = scene.reroll(blow.by, "aim", (face,), dice, name=name, failed=arrows.__contains__)
    scene.say(f"Aim die: {shows(face)}.")
    return shows(face)


def printed_save(target: Unit, location: str, arc: str, dice: Dice) -> int:
    """From its card, or else as the players read it. A weapon in the head weakens the head."""
    part = target.figures.location(location)
    weapons = target.figures.weapons.values() if location == "head" else ()
    if any(weapon.special == "deathstrike" for weapon in weapons):
        return _WEAPON_HEAD_SAVE
    save = part.save_from(arc) if part else None
    if chart := target.figures.chart:
        save = save or chart.save(arc, location)
    save = save or ask_save(target, f"on its {units.location_words(target, location)}", dice)
    return save + sum(weapon.head_save for weapon in weapons)


def ask_save(target: Unit, where: str, dice: Dice) -> int:
    options = [Option(str(score), f"{score}+") for score in range(1, 6 * target.figures.save_dice + 1)]
    text = f"What save does the template of {target.name} show {where}?"
    return int(dice.choice("armour", text, options=options, side=target.side))


def armour_holds(scene: Scene, target: Unit, save: int, modifier: int, dice: Dice) -> bool:
    """On one D6, or on two added together for an Emperor Titan."""
    modifiers = [(modifier, "weapon"), *scene.amounts(target.id, "save"), *scene.manual("save")]
    needs, count = save - total(modifiers), target.figures.save_dice
    text = f"{target.name}, save of {save}+{explained(modifiers)}"
    if count == 1:
        return bool(passes(scene, target, "save", text, dice, count=1, needs=needs))
    if not count < needs <= 6 * count:
        scene.say(f"{text}: {'cannot fail' if needs <= count else 'out of reach'}.")
        return needs <= count
    first = dice.pool("save", f"{text}, {needs}+ on {count}D6", count=count, side=target.side)
    roll = scene.reroll(target.id, "save", first, dice, failed=lambda _: sum(first) < needs)
    scene.say(f"{text}, {needs}+ on {count}D6, rolls {shown(roll)}: {'saved' if sum(roll) >= needs else 'failed'}.")
    return sum(roll) >= needs
