"""Guessing what a misspelt name meant."""

from collections.abc import Iterable
from itertools import product

from rapidfuzz import fuzz, process, utils

from rules_core.names import listed

_NEAR_ENOUGH = 75
_A_SLIP_AWAY = 80
_WORTH_OFFERING = 65
_MOST_NAMES_LISTED = 8
_SMALL_WORDS = ("the", "for", "and", "with", "from")


def nearest(written: str, names: Iterable[str]) -> str | None:
    """The name that was probably meant."""
    match = process.extractOne(
        written, list(names), scorer=fuzz.WRatio, processor=utils.default_process, score_cutoff=_NEAR_ENOUGH
    )
    return match[0] if match else None


def nearest_few(written: str, names: Iterable[str]) -> tuple[str, ...]:
    """The names to offer, best first."""
    matches = process.extract(
        written[:200],
        list(dict.fromkeys(names)),
        processor=utils.default_process,
        score_cutoff=_WORTH_OFFERING,
        limit=30,
    )
    # A shared word scores alike in many names, so the likeness of the whole breaks ties.
    matches.sort(key=lambda match: -match[1] - fuzz.ratio(written[:200].lower(), match[0].lower()))
    return tuple(name for name, _, _ in matches if _sounds_like(written[:200], name))[:3]


def _sounds_like(written: str, name: str) -> bool:
    """A few shared letters, or a shared "for", are no reason to offer a card."""
    ours, theirs = (utils.default_process(text) for text in (written, name))
    words = [[word for word in text.split() if word not in _SMALL_WORDS and len(word) > 2] for text in (ours, theirs)]
    return fuzz.ratio(ours, theirs) >= _WORTH_OFFERING or any(
        word.startswith(typed) or fuzz.ratio(typed, word) >= _NEAR_ENOUGH for typed, word in product(*words)
    )


def misspelt(written: str, names: Iterable[str]) -> str | None:
    """The name that differs by a few letters. Unlike `nearest`, it takes no part of a name for the whole."""
    match = process.extractOne(
        written, list(names), scorer=fuzz.ratio, processor=utils.default_process, score_cutoff=_A_SLIP_AWAY
    )
    return match[0] if match else None


def suggestion(written: str, names: Iterable[str], otherwise: str = "Check the spelling, or remove it.") -> str:
    """The cure for a name that is not among `names`."""
    choices = list(dict.fromkeys(names))
    if guess := nearest(written, choices):
        return f"Did you mean {guess}?"
    return f"Use {listed(choices)}." if 0 < len(choices) <= _MOST_NAMES_LISTED else otherwise
