"""The parts of a printed sheet. Nothing applies a rule for a player with a pencil, so each part spells its rule out."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

from msgspec import Struct

from rules_core.forms import Terminal


class Rule(Struct, frozen=True):
    name: str
    text: str
    uses: int = 0  # In a battle, each with a box to tick. 0 where there is no such limit.


class Table(Struct, frozen=True):
    """The first cell of each row is its heading."""

    title: str
    rows: tuple[tuple[str, ...], ...]
    heads: tuple[str, ...] = ()
    note: str = ""


class Sheet(Struct, frozen=True):
    """One unit. Its `rules` stand in for its terminal's chips, which speak of the screen and of the moment."""

    terminal: Terminal
    rules: tuple[Rule, ...] = ()
    tables: tuple[Table, ...] = ()
    blanks: tuple[str, ...] = ()  # The labels of lines to write on.


def spans(scores: Iterable[int], result: Callable[[int], str], *, or_more: bool = False) -> Iterator[tuple[str, str]]:
    """Each run of scores that has one result, such as `("2-4", "Laid Low")`. With `or_more` the last has no end."""
    runs = [(found, list(run)) for found, run in groupby(scores, result)]
    for place, (found, run) in enumerate(runs, 1):
        if or_more and place == len(runs):
            yield f"{run[0]}+", found
        else:
            yield f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]), found


def sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:].rstrip('.')}." if words else ""
