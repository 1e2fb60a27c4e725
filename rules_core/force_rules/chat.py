"""Reading a force back from chat text, a line at a time. Each game has its own grammar for a line."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import ClassVar

from rules_core.documents import Json
from rules_core.force_rules.unsettled import Leftovers
from rules_core.forces import Fault
from rules_core.names import name_key
from rules_core.rosters import Imported


class ChatReader(ABC):
    price: ClassVar[re.Pattern[str]]  # A unit's price at the end of its line, with the number as its group.
    unread_code: ClassVar[str]  # The code of the notice about a line that it cannot take.

    def __init__(self) -> None:
        self.force: Json = {}
        self.total: int | None = None
        self.listed = 0  # The sum of the prices beside the units.
        self.notices: list[Fault] = []
        self._leftovers = Leftovers()

    @abstractmethod
    def take(self, line: str) -> None:
        """Puts the line into `force` or `total`, or raises `ValueError`."""

    def read(self, lines: Iterable[str]) -> Json:
        """The force that the lines give."""
        for number, line in enumerate(lines, start=1):
            try:
                if name_key(line):
                    self.take(line)
            except ValueError:
                cause = f"Line {number}, “{line.strip()[:200]}”, was not recognised, and is left out."
                self.notices.append(Fault(self.unread_code, None, f"{cause} Add what it says in the builder."))
                self._leftovers.add(self.notices[-1].message, stray=not self.force or self.total is not None)
        return self.force

    def without_price(self, words: str) -> str:
        """The words before any price, which is added to `listed`."""
        if found := self.price.search(words):
            self.listed += int(found[1].replace(",", ""))
        return self.price.sub("", words)

    def imported(self, force: Json, points: int) -> Imported:
        """The finished force with all that was left over. `points` is our price for it."""
        imported = Imported(force=force, stated_points=self.total, notices=tuple(self.notices))
        return self._leftovers.kept_in(imported, points=points, listed=self.listed)
