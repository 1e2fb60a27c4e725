"""Several taps as one entry, made from the entries that a terminal's own buttons send."""

from collections.abc import Iterable, Iterator
from functools import reduce
from typing import Any

from rules_core.documents import Json
from rules_core.forms import Gauge


def step_of(gauge: Gauge) -> Json | None:
    """The entry that moves the marker one hole for the worse, if the gauge moves by relative changes."""
    for button, sign in ((gauge.worse, 1), (gauge.better, -1)):
        if button and "set" not in button.sends and any(amounts(button.sends.get("change", {}))):
            return repeated(button.sends, sign)
    return None


def repeated(step: Json, times: int) -> Json:
    return step | {"change": merged(nested(path, amount * times) for path, amount in amounts(step["change"]))}


def amounts(document: Json) -> Iterator[tuple[tuple[str, ...], int]]:
    """Each whole number in nested objects, with the keys that lead to it."""
    for name, value in document.items():
        if isinstance(value, dict):
            yield from (((name, *path), amount) for path, amount in amounts(value))
        elif type(value) is int:
            yield (name,), value


def nested(path: Iterable[str], value: Any) -> Json:
    document: Json = reduce(lambda inner, name: {name: inner}, reversed(list(path)), value)
    return document


def merged(documents: Iterable[Json]) -> Json:
    """Objects within them are merged too. Otherwise the later value wins."""
    whole: Json = {}
    for document in documents:
        for name, value in document.items():
            both = isinstance(value, dict) and isinstance(whole.get(name), dict)
            whole[name] = merged((whole[name], value)) if both else value
    return whole
