"""What the unit picker calls each unit. A tab cuts off the end of a long name, which may be all that differs."""

from functools import lru_cache
from itertools import takewhile
from operator import eq
from textwrap import wrap

LETTERS, LINES = 9, 3  # What the narrowest tab holds: see `.roster a` in battle.css.


@lru_cache(maxsize=256)  # The page is drawn at every tap, and a battle's names never change.
def tab_labels(names: tuple[str, ...]) -> tuple[str, ...]:
    """A name that would be cut before it parts from another begins where it does."""
    return tuple(_from(name, _shared(name, names)) for name in names)


def _shared(name: str, names: tuple[str, ...]) -> int:
    """The most letters with which it and another name both begin."""
    return max((sum(takewhile(bool, map(eq, name, other))) for other in names if other != name), default=0)


def _from(name: str, parting: int) -> str:
    parting += name[parting : parting + 1] == " "  # A space shows nothing.
    if parting >= len(name) or _fits(name[: parting + 1]):
        return name
    word = name.rfind(" ", 0, parting) + 1
    return "…" + name[word if parting - word < LETTERS - 1 else parting - LETTERS // 2 :]


def _fits(text: str) -> bool:
    lines = wrap(text, LETTERS, break_long_words=False)
    return len(lines) <= LINES and (not lines or len(lines[-1]) <= LETTERS)
