"""Matching and listing names as people write them."""

import re
import unicodedata
from collections.abc import Collection, Iterable


def name_key(name: str, ignoring: Collection[str] = ()) -> str:
    """What is left of a name without case, accents, spacing, punctuation and the words in `ignoring`."""
    plain = "".join(letter for letter in unicodedata.normalize("NFKD", name) if not unicodedata.combining(letter))
    return "".join(word for word in re.findall(r"[^\W_]+", plain.casefold()) if word not in ignoring)


def listed(items: Iterable[object], last: str = "or") -> str:
    """The items as in a sentence: `a, b or c`."""
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(number: int, one: str, many: str = "") -> str:
    """A number with its noun: `1 hit`, `3 hits`."""
    return f"{number} {one if number == 1 else many or one + 's'}"
