"""The questions that a boon's re-roll asks, whether the first roll was given die by die or counted."""

from typing import Any

from rules_core.battle.boons import LOW_FACES, uses_left
from rules_core.battle.state import Unit
from rules_core.boons import AGAIN, Boon
from rules_core.dice import Counted, Dice, shown
from rules_core.names import counted
from rules_core.questions import Asking, Question, Roll


def low_faces_apart(dice: Dice, first: Question, boon: Boon, roll: Roll) -> Roll:
    """For a boon that re-rolls only low faces, asks how many of the counted dice show one."""
    highest, dice_now = LOW_FACES.get(boon.reroll, 0), list(roll)
    for number, row in enumerate(first.rows, start=1):
        places = [place for place, die in enumerate(roll) if isinstance(die, Counted) and die.row == row]
        faces = sorted(dice.twist.face(face, first.sides) if dice.twist else face for face in row.faces)
        if not places or not faces[0] <= highest < faces[-1]:
            continue
        name = f"{first.name.removeprefix(dice.path)}{AGAIN}-{highest}-{number}"
        if dice.path + name in dice.asked:
            continue
        text = f"{boon.label}: of those counted as “{row.words}”, how many show {'a 1' if highest == 1 else '1 or 2'}?"
        low = dice.number(name, text, most=len(places), side=first.side, usual=len(places))
        above = next(face for face in faces if face > highest)
        for order, place in enumerate(places):
            dice_now[place] = Counted(faces[0] if order < low else above, row)
    return tuple(dice_now)


def kept_by_choice(dice: Dice, first: Question, boon: Boon, roll: Roll, *, failed: int) -> Roll:
    """The dice left by a player who may pick any to re-roll, and so takes the lowest: at first, those that `failed`."""
    name, given = first.name.removeprefix(dice.path) + AGAIN, dice.answers.get(first.name + AGAIN)
    most = min(len(roll), boon.dice or len(roll))
    count = min(most, len(given) if isinstance(given, list) and given else failed or 1)
    if most > 1 and f"{dice.path}{name}-0" not in dice.asked:
        text = f"{boon.label}: how many of the lowest dice are rolled again?"
        count = dice.number(f"{name}-0", text, most=most, side=first.side, usual=count, switch="Dice to re-roll")
    return tuple(sorted(roll)[count:]) if count else roll


def offer(dice: Dice, first: Question, unit: Unit[Any], boon: Boon, roll: Roll, *, count: int) -> Roll:
    """The new dice, or none if the re-roll is declined."""
    labels = {face: label for label, faces in first.alike.items() for face in faces}
    rows = {face: row.label for row in first.rows for face in row.faces}
    left = uses_left(unit, boon)
    asking = Asking(
        title=f"{boon.label}: re-roll {counted(count, 'die', 'dice')}?" + (f" ({left} left)" if left else ""),
        working=f"{first.text}, rolled {shown(roll)}",
        sort=rows.__getitem__ if rows.keys() == labels.keys() else None,
        words={row.label: row.words for row in first.rows},
    )
    return dice.pool(
        first.name.removeprefix(dice.path) + AGAIN,
        f"{boon.label}: re-roll {'this' if count == len(roll) else 'part of this'}? {first.text}, rolled {shown(roll)}",
        count=count,
        sides=first.sides,
        sort=labels.__getitem__,
        side=unit.side,
        optional=True,
        free=boon.uses is None and boon.reroll not in ("all", "chosen"),
        asking=asking,
    )
