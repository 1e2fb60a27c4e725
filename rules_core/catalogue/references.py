"""Fields in which a card names something else, such as a weapon's racks, matched as people write them."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from rules_core.documents import Json
from rules_core.names import name_key
from rules_core.spelling import suggestion


class Reference(NamedTuple):
    field: str  # Its path without row numbers, such as `mounts.rack`.
    what: str  # Such as "rack".
    names: Callable[[Json], Iterable[str]]  # All that it may name, given the card.
    may_be_new: bool = False

    def respell(self, card: Json) -> Iterator[tuple[tuple[str | int, ...], str]]:
        """Writes each name, in place, as it is known. Gives the path of each that is unknown, and what to do."""
        places = [(path, holder) for path, holder in _places(card, self.field.split(".")) if holder[path[-1]]]
        known = [name for name in dict.fromkeys(self.names(card)) if name] if places else []
        by_key = {name_key(name): name for name in reversed(known)}
        for path, holder in places:
            if (written := holder[path[-1]]) in known:
                continue
            if name := by_key.get(name_key(written)):
                holder[path[-1]] = name
            elif not self.may_be_new:
                cure = suggestion(written[:80], sorted(known), "Check the spelling, or add it first.")
                yield path, f"There is no {self.what} “{written[:80]}”. {cure}"


def names_at(card: Json, *fields: str) -> list[str]:
    """What is written in these fields, each given as a `Reference` gives its own."""
    return [holder[path[-1]] for field in fields for path, holder in _places(card, field.split("."))]


def _places(part: Any, steps: list[str], path: tuple[str | int, ...] = ()) -> Iterator[tuple[tuple[Any, ...], Any]]:
    """The path of each text that the steps lead to, and the list or object that holds it."""
    if isinstance(part, list):
        inside: list[Any] = list(range(len(part)))
    elif isinstance(part, dict) and steps and steps[0] in part:
        inside, steps = steps[:1], steps[1:]
    else:
        return
    for step in inside:
        if isinstance(part[step], str) and not steps:
            yield (*path, step), part
        else:
            yield from _places(part[step], steps, (*path, step))
