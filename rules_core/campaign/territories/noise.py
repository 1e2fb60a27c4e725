"""Figures that look random, but depend only on a seed and a position."""

from functools import lru_cache
from hashlib import blake2b
from math import floor


def noise(seed: int, x: float, y: float) -> float:
    """From 0 to 1, and changing smoothly between whole numbers."""
    left, top = floor(x), floor(y)
    across, down = (share * share * (3 - 2 * share) for share in (x - left, y - top))
    upper, lower = (
        chance(seed, left, row) * (1 - across) + chance(seed, left + 1, row) * across for row in (top, top + 1)
    )
    return upper * (1 - down) + lower * down


@lru_cache(maxsize=4096)
def chance(seed: int, x: int, y: int) -> float:
    return int.from_bytes(blake2b(f"{seed} {x} {y}".encode(), digest_size=2).digest()) / 2**16
