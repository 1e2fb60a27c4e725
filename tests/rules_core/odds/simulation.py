"""Rolls an attack many times, die by die, to check the exact odds. It takes neither of their short cuts."""

from collections import Counter
from collections.abc import Iterator
from math import log, sqrt

from rules_core.dice import Answer, Oracle, Question
from rules_core.documents import Json
from rules_core.engine.log import Log
from rules_core.engine.site_dice import Roller, roll_for
from rules_core.forces import F
from rules_core.odds.exact import Trial, summed_up
from rules_core.odds.explorer import Assumed
from rules_core.odds.pools import ordinary
from rules_core.odds.shapes import Odds

_CHANCES = ("shields_collapse", "damaged", "critical", "weapon_disabled", "destroyed")


class _Rolling(Oracle):
    def __init__(self, roll: Roller, assumed: Assumed) -> None:
        super().__init__()
        self._roll, self._assumed = roll, assumed

    def answer(self, question: Question, usual: Answer | None) -> Answer:
        return self._assumed(question) or roll_for(question, self._roll) or ordinary(question, usual)


def simulate(battle: Log[F], document: Json, roll: Roller, times: int) -> Odds:
    trial = Trial(battle, document)
    dice = _Rolling(roll, trial.assumed)
    seen = Counter(trial.play(trial.scene(dice)) for _ in range(times))
    tolls = {toll: count / times for toll, count in seen.items()}
    return summed_up(tolls, trial.rules.title(trial.state, trial.entry), trial.rules.left_out)


def disagreements(exact: Odds, sampled: Odds, times: int, *, sigmas: float = 5) -> Iterator[str]:
    """The chances that differ by more than luck explains.

    Chernoff's bound stands in for the normal curve, which misjudges rare events.
    """
    pairs = {name: (getattr(exact, name), getattr(sampled, name)) for name in _CHANCES}
    for points in range(1, max(len(exact.damage), len(sampled.damage))):
        pairs[f"damage of {points} or more"] = (sum(exact.damage[points:]), sum(sampled.damage[points:]))
    for name, (chance, share) in pairs.items():
        if sqrt(max(0, 2 * times * (_surprise(share, chance) + _surprise(1 - share, 1 - chance)))) > sigmas:
            yield f"{exact.attack}, {name}: exactly {chance:.4f}, but {share:.4f} of {times:,} rolled"


def _surprise(share: float, chance: float) -> float:
    """One term of the relative entropy. Seeing the impossible counts as beyond all bounds."""
    if share < 1e-9:
        return 0
    return share * log(share / chance) if chance > 0 else float("inf")
