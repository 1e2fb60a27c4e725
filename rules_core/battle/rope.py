"""An immutable sequence that shares its items with the one it was made from, so a long log is cheap to extend."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import TypeVar, overload

T = TypeVar("T")

CHUNK = 64


class Rope(Sequence[T]):
    __slots__ = ("_full", "_rest")

    def __init__(self, full: tuple[tuple[T, ...], ...] = (), rest: tuple[T, ...] = ()) -> None:
        self._full = full  # Each holds CHUNK items.
        self._rest = rest  # Holds fewer.

    def plus(self, items: Iterable[T]) -> "Rope[T]":
        rest = (*self._rest, *items)
        whole = len(rest) - len(rest) % CHUNK
        filled = tuple(rest[start : start + CHUNK] for start in range(0, whole, CHUNK))
        return Rope(self._full + filled, rest[whole:])

    def first(self, count: int) -> "Rope[T]":
        if count >= len(self):
            return self
        chunks, left = divmod(count, CHUNK)
        return Rope(self._full[:chunks], self._chunk(chunks)[:left])

    def replacing(self, items: Mapping[int, T]) -> "Rope[T]":
        """With these items, by index, in place of its own."""
        chunks = [*self._full, self._rest]
        for index, item in items.items():
            chunk, place = divmod(index, CHUNK)
            chunks[chunk] = (*chunks[chunk][:place], item, *chunks[chunk][place + 1 :])
        return Rope(tuple(chunks[:-1]), chunks[-1])

    def _chunk(self, index: int) -> tuple[T, ...]:
        return self._full[index] if index < len(self._full) else self._rest

    def __len__(self) -> int:
        return len(self._full) * CHUNK + len(self._rest)

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[T, ...]: ...
    def __getitem__(self, index: int | slice) -> T | tuple[T, ...]:
        places = range(len(self))[index]
        if isinstance(places, int):
            return self._chunk(places // CHUNK)[places % CHUNK]
        if places.step != 1:
            return tuple(self[place] for place in places)
        chunk, skipped = divmod(places.start, CHUNK)
        spanned = map(self._chunk, range(chunk, places.stop // CHUNK + 1))
        return tuple(chain.from_iterable(spanned))[skipped : skipped + len(places)]

    def __iter__(self) -> Iterator[T]:
        return chain(*self._full, self._rest)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rope) and (self._full, self._rest) == (other._full, other._rest)

    def __repr__(self) -> str:
        return f"Rope({list(self)})"
