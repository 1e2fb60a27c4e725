"""What can break into a step: a Titan's death, or its machine spirit waking.

Either may attack, and so run the very steps that it broke into. A step therefore does not call them. It yields one of
these records, and `rules.py` plays that out before the step goes on.
"""

from collections.abc import Generator
from dataclasses import dataclass
from typing import Any, TypeAlias

from rules_core.titanicus.battle.unit_dice import UnitDice


@dataclass(frozen=True)
class PendingCatastrophe:
    """A Titan suffers Catastrophic Damage or, if it is Silenced, falls."""

    unit: str
    by: str | None
    dice: UnitDice
    result: str | None = None  # Of the Catastrophic Damage table, where it is not rolled.
    overloaded: bool = False  # Its reactor melts down, with no roll on that table.


@dataclass(frozen=True)
class Awakening:
    """A Titan's machine spirit wakes. The step is sent back whether the Princeps keeps control."""

    unit: str
    dice: UnitDice


Interruption: TypeAlias = PendingCatastrophe | Awakening
Interruptions: TypeAlias = Generator[Interruption, Any, None]  # What a step returns if it can be broken into.
