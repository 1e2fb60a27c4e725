"""Finding a name in the catalogue. One that matches nothing is a fault whose code begins `unknown_`."""

from collections.abc import Iterable

from rules_core.names import listed
from rules_core.titanicus.catalogue.index import E, Index, nearest
from rules_core.titanicus.forces.battlegroup import Part

_MOST_NAMES_LISTED = 8


def suggestion(written: str, names: Iterable[str], otherwise: str = "Check the spelling, or remove it.") -> str:
    """The cure for a name that is not among `names`."""
    choices = list(dict.fromkeys(names))
    if guess := nearest(written, choices):
        return f"Did you mean {guess}?"
    return f"Use {listed(choices)}." if 0 < len(choices) <= _MOST_NAMES_LISTED else otherwise


def find(index: Index[E], what: str, written: str, part: Part, owner: str) -> E | None:
    entry = index.named(written)
    if entry is None:
        cure = suggestion(written, (entry.name for entry in index))
        part.fault(f"unknown_{what.lower()}", f"{owner}: the catalogue has no {what} “{written}”. {cure}")
    return entry
