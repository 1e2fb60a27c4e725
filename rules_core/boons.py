"""Special rules as data. Honours, traits and wargear all change a game through these."""

from typing import Literal

from msgspec import Struct

ANY_ROLL = "any"
AGAIN = "-again"  # Ends the name of a boon's re-roll: `hit-again`.


class Boon(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """A modifier, a re-roll or a cancellation. One that is none of these is a reminder for the players."""

    name: str
    text: str
    on: str = ""  # The roll, figure or moment that it bears on. Each game names its own.
    when: tuple[str, ...] = ()  # Facts that must all hold.
    amount: int = 0
    reroll: Literal["all", "failed", "ones"] | None = None
    cancels: bool = False
    uses: int | None = None  # In a battle. Boons of one name add their uses together.
    house: bool = False

    def __post_init__(self) -> None:
        if self.amount and self.uses is not None:
            raise ValueError(f"{self.name}: only a re-roll or a cancellation can have limited uses")

    @property
    def label(self) -> str:
        return f"{self.name} (house rule)" if self.house else self.name

    @property
    def reminder(self) -> bool:
        return not (self.amount or self.reroll or self.cancels)
