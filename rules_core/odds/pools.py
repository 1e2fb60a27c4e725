"""The ways in which a question can be answered, each with its chance."""

from collections.abc import Hashable, Iterator, Sequence
from math import comb, factorial, prod
from typing import TypeAlias

from rules_core.dice import Answer, Question, Roll
from rules_core.odds.budget import Budget

Falls: TypeAlias = Sequence[tuple[Answer, float]]


class Pools:
    """Dice are counted by the faces that the rule treats alike; those up to `apart` are each told apart."""

    def __init__(self, apart: int, budget: Budget) -> None:
        self._apart, self._budget = apart, budget
        self._known: dict[Hashable, Falls] = {}

    def falls(self, question: Question, usual: Answer | None) -> Falls:
        if question.kind == "dice":
            key = (question.count, *question.alike.values())
            if key not in self._known:
                self._known[key] = self._dice(question)
            return self._known[key]
        if question.kind == "face":
            return [(face, question.faces.count(face) / len(question.faces)) for face in dict.fromkeys(question.faces)]
        return [(ordinary(question, usual), 1.0)]

    def _dice(self, question: Question) -> Falls:
        low = ((face,) for face in range(1, min(self._apart, question.sides) + 1))
        rest = (tuple(face for face in group if face > self._apart) for group in question.alike.values())
        count, groups = question.count, (*low, *filter(None, rest))
        self._budget.spend(comb(count + len(groups) - 1, count) * (3 * len(groups) + count // 3))
        return _handfuls(count, groups)


def ordinary(question: Question, usual: Answer | None) -> Answer:
    """What is assumed of a decision or a fact of the table: the usual answer, or else the first on offer."""
    if usual is not None:
        return usual
    return question.options[0].value if question.kind == "choice" else 0 if question.kind == "number" else []


def _handfuls(count: int, groups: tuple[Roll, ...]) -> Falls:
    rolls = sum(map(len, groups)) ** count
    found: list[tuple[Answer, float]] = []
    for shares in _shares(count, len(groups)):
        orders = factorial(count) // prod(map(factorial, shares))
        ways = orders * prod(len(group) ** share for group, share in zip(groups, shares, strict=True))
        faces: list[int | str] = [group[0] for group, share in zip(groups, shares, strict=True) for _ in range(share)]
        found.append((faces, ways / rolls))
    return found


def _shares(count: int, among: int) -> Iterator[tuple[int, ...]]:
    if among == 1:
        yield (count,)
        return
    for first in range(count + 1):
        for rest in _shares(count - first, among - 1):
            yield (first, *rest)
