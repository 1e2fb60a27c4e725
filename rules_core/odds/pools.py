"""The ways in which a question can be answered, each with its chance."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import comb, factorial, prod
from typing import TypeAlias

from rules_core.dice import Answer, Question, Roll

Falls: TypeAlias = Sequence[tuple[Answer, float]]


def falls(question: Question, usual: Answer | None, *, apart: int) -> Falls:
    """Dice are counted by the faces that the rule treats alike; those up to `apart` are each told apart."""
    if question.kind == "dice":
        low = ((face,) for face in range(1, min(apart, question.sides) + 1))
        rest = (tuple(face for face in group if face > apart) for group in question.alike.values())
        return _handfuls(question.count, (*low, *filter(None, rest)))
    if question.kind == "face":
        return [(face, times / len(question.faces)) for face, times in Counter(question.faces).items()]
    return [(ordinary(question, usual), 1.0)]


def ordinary(question: Question, usual: Answer | None) -> Answer:
    """What is assumed of a decision or a fact of the table: the usual answer, or else the first on offer."""
    if usual is not None:
        return usual
    return question.options[0].value if question.kind == "choice" else 0 if question.kind == "number" else []


@lru_cache(maxsize=4096)
def binomial(dice: int, chance: float) -> tuple[float, ...]:
    """The chance of 0, 1, 2... successes."""
    return tuple(comb(dice, n) * chance**n * (1 - chance) ** (dice - n) for n in range(dice + 1))


@lru_cache(maxsize=512)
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
