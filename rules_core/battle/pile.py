"""A frozen list that is cheap to add to. Adding to a tuple copies all of it, so a long log would cost its square."""

from collections.abc import Iterator
from itertools import chain
from typing import Generic, TypeVar

from msgspec import Struct

T = TypeVar("T")

_BUNDLE = 128


class Pile(Struct, Generic[T], frozen=True):
    bundles: tuple[tuple[T, ...], ...] = ()  # Each is full, and shared with every later pile.
    top: tuple[T, ...] = ()

    def plus(self, item: T) -> "Pile[T]":
        if len(self.top) < _BUNDLE:
            return Pile(self.bundles, (*self.top, item))
        return Pile((*self.bundles, self.top), (item,))

    def __iter__(self) -> Iterator[T]:
        return chain(*self.bundles, self.top)

    def __len__(self) -> int:
        return len(self.bundles) * _BUNDLE + len(self.top)
