"""Which of a unit's boons apply, and how many uses they have left. Uses are counted in its marks."""

from collections.abc import Collection, Iterator

from rules_core.battle.state import Unit
from rules_core.boons import ANY_ROLL, Boon
from rules_core.forces import F


def in_force(unit: Unit[F], on: str, facts: Collection[str] = ()) -> list[Boon]:
    """The narrowest come first, so that a re-roll good for any roll is the last to be spent."""
    boons = (
        boon
        for boon in unit.card.boons
        if (boon.on == on or (boon.on == ANY_ROLL and boon.reroll))
        and all(fact in facts for fact in boon.when)
        and uses_left(unit, boon) != 0
    )
    return sorted(boons, key=lambda boon: (boon.uses is not None, boon.on == ANY_ROLL))


def amounts(unit: Unit[F], on: str, facts: Collection[str] = ()) -> list[tuple[int, str]]:
    """Each modifier with its reason."""
    return [(boon.amount, boon.label) for boon in in_force(unit, on, facts) if boon.amount]


def use_mark(boon: Boon) -> str:
    return f"used {boon.name}"


def times_used(unit: Unit[F], boon: Boon) -> int:
    mark = unit.marks.get(use_mark(boon), "")
    return int(mark) if mark.isdecimal() else 0


def uses_left(unit: Unit[F], boon: Boon) -> int | None:
    """None where there is no limit."""
    if boon.uses is None:
        return None
    return max(0, sum(held.uses or 0 for held in unit.card.boons if held.name == boon.name) - times_used(unit, boon))


def described(unit: Unit[F]) -> Iterator[str]:
    """A line for each, as a terminal lists them."""
    for boon in dict.fromkeys(unit.card.boons):
        left = uses_left(unit, boon)
        yield f"{boon.label}: {boon.text}" + ("" if left is None else f" {left} left." if left else " Used up.")
