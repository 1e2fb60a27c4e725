"""Rates such as `10/5m`, and counting against them. Counts live in the process, so they cost no query."""

import hashlib
import math
import re
import threading
import time
from typing import NamedTuple

from django.core.cache import cache
from django.core.exceptions import ImproperlyConfigured

_RATE = re.compile(r"([1-9]\d{0,8}) */ *([1-9]\d{0,4})? *([smhd])")
_SECONDS = {"s": 1, "m": 60, "h": 60 * 60, "d": 24 * 60 * 60}
_counting = threading.Lock()


class Rate(NamedTuple):
    most: int
    seconds: int


class TooFast(Exception):
    """The message says what there was too much of, and `wait` for how many seconds more."""

    def __init__(self, what: str, wait: int) -> None:
        number, unit = (wait, "second") if wait < 120 else (math.ceil(wait / 60), "minute")
        super().__init__(f"Too many {what}. Nothing was done. Try again in {number} {unit}{'s' * (number > 1)}.")
        self.wait = wait


def read_rate(variable: str, typed: str) -> Rate | None:
    """None for `off`."""
    tidy = typed.strip().lower()
    if tidy == "off":
        return None
    if not (found := _RATE.fullmatch(tidy)):
        raise ImproperlyConfigured(f"{variable} is {typed}. Give a rate such as 10/5m (s, m, h or d), or off.")
    return Rate(int(found[1]), int(found[2] or 1) * _SECONDS[found[3]])


class Allowance(NamedTuple):
    """What one party may do in a period, which starts at their first try."""

    what: str
    whose: object
    rate: Rate | None

    def spend(self) -> None:
        """Counts one try, or raises TooFast. A refused try does not lengthen the wait."""
        if self.rate is None:
            return
        with _counting:
            now = time.time()
            used, ends = cache.get(self._key, (0, now + self.rate.seconds))
            if used >= self.rate.most:
                raise TooFast(self.what, max(1, math.ceil(ends - now)))
            cache.set(self._key, (used + 1, ends), ends - now)

    def refund(self) -> None:
        with _counting:
            if counted := cache.get(self._key):
                used, ends = counted
                cache.set(self._key, (max(0, used - 1), ends), ends - time.time())

    @property
    def _key(self) -> str:
        return "rate:" + hashlib.sha256(ascii((self.what, self.whose)).encode()).hexdigest()
