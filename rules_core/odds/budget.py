"""The work that one request for odds may do. It is counted and not timed, so every machine gives the same answer."""

from rules_core.refusal import Refusal

MOST_STEPS = 2_500_000  # Each kind of work is weighed so that a step takes under a microsecond.
_TERMS_IN_A_STEP = 12


class Budget:
    def __init__(self) -> None:
        self.left = MOST_STEPS
        self.reserved = 0  # For the later rows of a table.

    def spend(self, steps: int) -> None:
        """Call it before the work, which is then never begun if it is too much."""
        if steps > self.left - self.reserved:
            raise Refusal(
                "too_many_dice",
                f"These dice can fall in too many ways to count in {MOST_STEPS:,} steps. Ask about fewer dice.",
            )
        self.left -= steps

    def spend_on_sums(self, terms: int) -> None:
        self.spend(2 + terms // _TERMS_IN_A_STEP)
