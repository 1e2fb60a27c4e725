"""The `attack` entry, as players log it."""

from typing import Literal, TypeAlias

from rules_core.battle.entries import Entry
from rules_core.titanicus.battle.entry_fields import Arc, Count, Inches

Range: TypeAlias = Literal["close", "short", "long", "beyond", "wasted"]


Cover: TypeAlias = Literal[0, 25, 50, 100]  # Per cent of the target that is hidden.


class Attack(Entry, frozen=True, kw_only=True, tag="attack"):
    unit: str
    weapon: str
    target: str
    range: Range | None = None  # Melee and Firestorm weapons need none.
    arc: Arc = "front"
    cover: Cover = 0
    other_cover: Cover | None = None  # From a Paired weapon's second gun, if it differs.
    too_close: bool = False  # The target is within the attacker's Scale in inches.
    aim: str | None = None
    options: tuple[str, ...] = ()
    charge: Inches = 0  # Moved under Charge orders.
    knights: Count | None = None  # That can use this weapon on the target; None is all that carry it.
    knights_close: Count | None = None  # Those of them within 2"; None goes by `range`.
    merged_with: str | tuple[str, ...] = ()  # The target's squadron mates in base contact with it.
    coordinated: bool = False  # Part of a squadron's Coordinated Strike.
    takes_assets = ("unit", "target")
