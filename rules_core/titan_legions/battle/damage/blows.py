"""A hit on its way to a target, and the roll that most steps make against it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from rules_core.dice import Dice, rolled, succeeds_on
from rules_core.questions import Asking
from rules_core.titan_legions.battle.units import Scene, Unit

Modifiers = Iterable[tuple[int, str]]


@dataclass(frozen=True, kw_only=True)
class Blow:
    by: str | None = None
    modifier: int = 0  # To saves, with its printed sign.
    damage: int = 0
    arc: str = "front"
    aim: str = ""  # A location, or a square as `row,column` from the top left, counted from 1.
    hidden: tuple[str, ...] = ()  # Locations or squares behind cover.
    location: str = ""  # Where it lands without aim dice.
    aim_rolls: int = 1
    damage_rolls: int = 1
    bottom_row: bool = False
    template: bool = False
    ignores_shields: bool = False
    no_save: bool = False
    psychic: bool = False  # Psychic or warp energy, against which a psychic save works.


def total(modifiers: Modifiers) -> int:
    return sum(amount for amount, _ in modifiers)


def explained(modifiers: Modifiers) -> str:
    reasons = ", ".join(f"{amount:+} {reason}" for amount, reason in modifiers if amount)
    return f" ({reasons})" if reasons else ""


def honour_bonus(scene: Scene, unit: Unit, mount: str, on: Literal["save modifier", "damage"]) -> int:
    """What Turbo Weapons and the like add to this weapon's own figure, whatever it strikes."""
    bonuses = scene.amounts(unit.id, on, [f"weapon {mount}"])
    for amount, honour in bonuses:
        scene.say(f"{honour}: {amount:+} to {'damage' if on == 'damage' else 'saves'}.")
    return total(bonuses)


def nth(dice: Dice, name: str, number: int) -> Dice:
    """The first of several keeps the plain names; later ones are under `name-2/` and so on."""
    return dice if number == 1 else dice.within(f"{name}-{number}")


def passes(scene: Scene, unit: Unit, name: str, text: str, dice: Dice, *, count: int, needs: int) -> int:
    """How many of the unit's dice reach `needs`. None is asked for if the result is certain."""
    if count <= 0:
        return 0
    if not 1 < needs <= 6:
        scene.say(f"{text}: {'cannot fail' if needs <= 1 else 'out of reach'}.")
        return count if needs <= 1 else 0
    text = f"{text}, {needs}+"
    asking = Asking(hints=scene.free_rerolls(unit.id, name))
    if name.endswith(("save", "holo")):
        title = "How many saves failed?" if count > 1 else "Did it save?"
        asking = asking._replace(title=title, rest="passed", words={"passed": "Saved"})
    elif name in ("whip", "debris"):
        asking = asking._replace(
            title="How many hit?" if count > 1 else "", words={"passed": "Hit", "failed": "Missed"}
        )
    roll = dice.pool(name, text, count=count, sort=succeeds_on(needs), side=unit.side, asking=asking)
    roll = scene.reroll(unit.id, name, roll, dice, failed=lambda face: face < needs)
    passed = sum(face >= needs for face in roll)
    scene.say(text + rolled(roll, f"{passed} passed") + ".")
    return passed


def summed(scene: Scene, unit: Unit, name: str, text: str, dice: Dice, *, count: int = 1) -> int:
    """The total of the unit's D6, after any re-roll."""
    faces_matter = bool(scene.boons_on(unit.id, name, ()))
    roll = dice.pool(name, text, count=count, side=unit.side, asking=Asking(summed=not faces_matter))
    return sum(scene.reroll(unit.id, name, roll, dice)) if roll else 0
