"""Special rules as data. Honours, traits and wargear all change a game through these."""

from collections.abc import Collection
from typing import Annotated, Literal

from msgspec import Meta, Struct

ANY_ROLL = "any"
AGAIN = "-again"  # Ends the name of a boon's re-roll: `hit-again`.
APPLIES = "applies"  # Ends the name of a boon's question: `knife-fighters/applies`.
CLAIM = "claim"  # Ends the name of the question of whom a boon's holder has claimed.

_LASTS = "How long a yes to its question stands. A claim stands against one enemy, until that is destroyed."
_FACTS = "Facts that must all hold. Write “not x” for an absent one, and “x or y” for either."


class Boon(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """A modifier, a re-roll or a cancellation. One that is none of these is a reminder for the players."""

    name: Annotated[str, Meta(description="Empty for its card’s.")] = ""
    text: Annotated[str, Meta(description="Empty for its card’s summary.")] = ""
    on: Annotated[str, Meta(description="The roll, figure or moment that it bears on, such as hit.")] = ""
    when: Annotated[tuple[str, ...], Meta(description=_FACTS)] = ()
    ask: Annotated[str, Meta(description="A question for the table. It applies on a yes.")] = ""
    assumed: Annotated[bool, Meta(description="Its question stands at yes until the player says no.")] = False
    lasts: Annotated[Literal["action", "round", "battle", "claim"], Meta(description=_LASTS)] = "action"
    reach: Annotated[Literal["own", "friends", "enemies", "others"], Meta(description="Whose rolls.")] = "own"
    amount: Annotated[int, Meta(ge=-20, le=20)] = 0
    reroll: Annotated[Literal["all", "failed", "chosen", "ones", "ones and twos"] | None, Meta(title="Re-roll")] = None
    dice: Annotated[Annotated[int, Meta(ge=1)] | None, Meta(description="The most that it re-rolls.")] = None
    cancels: bool = False
    uses: Annotated[Annotated[int, Meta(ge=1)] | None, Meta(description="Boons of one name add theirs up.")] = None
    per: Annotated[Literal["battle", "round"], Meta(description="How long its uses must last.")] = "battle"
    shared: Annotated[bool, Meta(description="A side’s units that have it spend its uses together.")] = False
    house: Annotated[bool, Meta(title="House rule")] = False

    def __post_init__(self) -> None:
        if self.amount and self.uses is not None and not (self.ask or self.cancels):
            raise ValueError("a modifier with limited uses needs a question, by which its player spends one")

    @property
    def label(self) -> str:
        return f"{self.name} (house rule)" if self.house else self.name

    @property
    def reminder(self) -> bool:
        return not (self.amount or self.reroll or self.cancels)

    def holds(self, facts: Collection[str]) -> bool:
        return all_hold(self.when, facts)


def all_hold(conditions: Collection[str], facts: Collection[str]) -> bool:
    return all(
        any(fact in facts for fact in condition.removeprefix("not ").split(" or ")) != condition.startswith("not ")
        for condition in conditions
    )
