"""The experience table."""

from msgspec import Struct


class Rung(Struct, frozen=True):
    experience: int
    title: str


class Ladder(Struct, frozen=True):
    """Each rung above the first is worth one battle honour."""

    rungs: tuple[Rung, ...]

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
