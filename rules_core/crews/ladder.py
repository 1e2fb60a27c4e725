"""The experience table."""

from itertools import pairwise

from msgspec import Struct

from rules_core.refusal import Refusal

MOST_RUNGS = 20


class Rung(Struct, frozen=True):
    experience: int
    title: str


class Ladder(Struct, frozen=True):
    """Each rung above the first is worth one battle honour."""

    rungs: tuple[Rung, ...]

    def check(self) -> None:
        if not 0 < len(self.rungs) <= MOST_RUNGS or self.rungs[0].experience != 0:
            raise Refusal("bad_ladder", f"A ladder has 1 to {MOST_RUNGS} rungs, and the first is at 0 experience.")
        for lower, upper in pairwise(self.rungs):
            if upper.experience <= lower.experience:
                cause = f"The rung at {upper.experience} experience follows the one at {lower.experience}."
                raise Refusal("bad_ladder", f"{cause} Make each rung higher than the last.")
        if not all(0 < len(rung.title.strip()) <= 80 for rung in self.rungs):
            raise Refusal("bad_ladder", "Give every rung a title of 1 to 80 characters.")

    def honours_at(self, experience: int) -> int:
        return sum(experience >= rung.experience for rung in self.rungs[1:])

    def title_at(self, experience: int) -> str:
        return self.rungs[self.honours_at(experience)].title

    def next_rung(self, experience: int) -> Rung | None:
        return next((rung for rung in self.rungs if rung.experience > experience), None)

    def capped(self, experience: int, honours: int) -> int:
        """The most of this experience that a survivor with so many honours may keep."""
        return min(experience, self.rungs[honours + 1].experience - 1) if honours + 1 < len(self.rungs) else experience


# The book calls both the fifth and the sixth rung Ace.
LADDER = Ladder(
    (
        Rung(0, "Trained"),
        Rung(10, "Experienced"),
        Rung(20, "Veteran"),
        Rung(40, "Elite"),
        Rung(80, "Ace"),
        Rung(120, "Ace"),
        Rung(240, "Legendary Ace"),
    )
)
