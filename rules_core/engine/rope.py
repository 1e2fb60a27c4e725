"""An immutable sequence that shares its items with the one it was made from, so a long log is cheap to extend."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any, TypeVar, overload

T = TypeVar("T")

CHUNK = 64


class Rope(Sequence[T]):
    __slots__ = ("_full", "_rest")

    def __init__(self, full: tuple[Sequence[T], ...] = (), rest: tuple[T, ...] = ()) -> None:
        self._full = full  # Each holds CHUNK items.
        self._rest = rest  # Holds fewer.

    @classmethod
    def lazily(cls, length: int, item_at: Callable[[int], T]) -> "Rope[T]":
        """Each full chunk is made when it is first read."""
        whole = length - length % CHUNK
        full = tuple(_Later(range(start, start + CHUNK), item_at) for start in range(0, whole, CHUNK))
        return cls(full, tuple(map(item_at, range(whole, length))))

    def plus(self, items: Iterable[T]) -> "Rope[T]":
        rest = (*self._rest, *items)
        whole = len(rest) - len(rest) % CHUNK
        filled = tuple(rest[start : start + CHUNK] for start in range(0, whole, CHUNK))
        return Rope(self._full + filled, rest[whole:])

    def first(self, count: int) -> "Rope[T]":
        if count >= len(self):
            return self
        chunks, left = divmod(count, CHUNK)
        return Rope(self._full[:chunks], tuple(self._chunk(chunks)[:left]))

    def replacing(self, items: Mapping[int, T]) -> "Rope[T]":
        """With these items, by index, in place of its own."""
        chunks: list[Sequence[T]] = [*self._full, self._rest]
        for index, item in items.items():
            chunk, place = divmod(index, CHUNK)
            chunks[chunk] = (*chunks[chunk][:place], item, *chunks[chunk][place + 1 :])
        return Rope(tuple(chunks[:-1]), tuple(chunks[-1]))

    def _chunk(self, index: int) -> Sequence[T]:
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
        return isinstance(other, Rope) and tuple(self) == tuple(other)

    def __repr__(self) -> str:
        return f"Rope({list(self)})"


class _Later(Sequence[T]):
    """Two threads may both make its items, and either's will do."""

    __slots__ = ("_item_at", "_made", "_places")

    def __init__(self, places: range, item_at: Callable[[int], T]) -> None:
        self._places, self._item_at = places, item_at
        self._made: tuple[T, ...] = ()

    def _items(self) -> tuple[T, ...]:
        if not self._made:
            self._made = tuple(map(self._item_at, self._places))
        return self._made

    def __len__(self) -> int:
        return len(self._places)

    def __getitem__(self, index: Any) -> Any:
        return self._items()[index]

    def __iter__(self) -> Iterator[T]:
        return iter(self._items())
