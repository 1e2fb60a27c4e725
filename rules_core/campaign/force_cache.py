"""Keeps what was worked out from a force, since reading every force again would be most of the work of a round."""

from collections.abc import Callable, Hashable, Mapping
from hashlib import sha256
from threading import Lock
from typing import TypeVar

import msgspec
from cachetools import LRUCache, cached

from rules_core.documents import Json

MOST_UNITS = 2500  # For each function, in each process.

Rules = TypeVar("Rules", bound=Hashable)
Fact = TypeVar("Fact")


def kept_by_force(by_unit: Callable[[Rules, Json], Mapping[str, Fact]]) -> Callable[[Rules, Json], Mapping[str, Fact]]:
    """Callers share what it gives, so they must not change it."""
    cache = LRUCache[Hashable, Mapping[str, Fact]](MOST_UNITS, getsizeof=lambda units: len(units) + 1)
    return cached(cache, key=_key, lock=Lock())(by_unit)


def _key(rules: Hashable, force: Json) -> Hashable:
    return rules, sha256(msgspec.json.encode(force)).digest()
