"""Says which lane a view runs in, so that nothing slow stands in front of a tap. `titanledger.front` keeps the lanes.

    @in_lane(BULK)
    def export(request): ...
        for battle in with_progress(battles, "Writing battles"): ...

A view that names no lane is an ordinary page.
"""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

from django.dispatch import Signal

T = TypeVar("T")

progressed = Signal()  # Sent with `doing`, `done` and `total`.


@dataclass(frozen=True)
class ThreadLane:
    """Threads of the web process, for work of a few milliseconds."""

    name: str
    threads: int


@dataclass(frozen=True)
class ProcessLane:
    """One request at a time, in a process of its own. A busy thread would slow every other, as Python runs just one."""

    name: str
    budget_seconds: int


Lane = ThreadLane | ProcessLane

TAPS = ThreadLane("taps", threads=3)
WATCHING = ThreadLane("watching", threads=2)  # Apart, so that a crowd of spectators does not stand in front of a tap.
PAGES = ThreadLane("pages", threads=5)
ODDS = ProcessLane("odds", budget_seconds=20)
FILES = ProcessLane("files", budget_seconds=60)  # One player's: reports, printouts, rosters and pictures.
BULK = ProcessLane("bulk", budget_seconds=600)  # A whole campaign's or catalogue's.


def in_lane(lane: Lane, *methods: str) -> Callable[[T], T]:
    """Marks a view, or an API view's class. With `methods`, other requests to it are ordinary pages."""

    def mark(view: Any) -> Any:
        view.lanes = getattr(view, "lanes", {}) | dict.fromkeys(methods or ("GET", "HEAD", "POST", "PUT"), lane)
        return view

    return mark


def lane_of(view: Any, method: str) -> Lane:
    lanes: dict[str, Lane] = getattr(getattr(view, "cls", view), "lanes", {})
    return lanes.get(method, PAGES)


def with_progress(items: Collection[T], doing: str) -> Iterator[T]:
    """Goes through the items, and tells whoever waits for this request how far it has got."""
    for done, item in enumerate(items):
        progressed.send(None, doing=doing, done=done, total=len(items))
        yield item
