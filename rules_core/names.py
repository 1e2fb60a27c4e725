"""Matching and listing names as people write them."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from itertools import count

_WORD = re.compile(r"[^\W_]+")


def name_key(name: str, ignoring: Collection[str] = ()) -> str:
    """What is left of a name without case, accents, spacing, punctuation and the words in `ignoring`."""
    if not name.isascii():  # The rules match names at every roll, and few have accents.
        name = "".join(letter for letter in unicodedata.normalize("NFKD", name) if not unicodedata.combining(letter))
    words = _WORD.findall(name.casefold())
    return "".join([word for word in words if word not in ignoring] if ignoring else words)


def listed(items: Iterable[object], last: str = "or") -> str:
    """The items as in a sentence: `a, b or c`."""
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(number: int, one: str, many: str = "") -> str:
    """A number with its noun: `1 hit`, `3 hits`."""
    return f"{number} {one if number == 1 else many or one + ('es' if one.endswith('s') else 's')}"


def unused_name(kind: str, taken: Iterable[str | None], first: int = 1) -> str:
    """The first of `Reaver 1`, `Reaver 2` and so on that is not taken."""
    held = set(taken)
    return next(name for number in count(first) if (name := f"{kind} {number}") not in held)
