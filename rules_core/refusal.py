"""How the core says no: a code for programs, and a sentence for the player."""

import re

_LONGEST_MESSAGE = 4000
_LONG_VALUE = re.compile(r"“[^“”]{300,}”|`[^`\s][^`]{300,}`|(?<!\w)'[^']{300,}'|\S{300,}")


def abridged(message: str) -> str:
    """The message with only the two ends of any huge value that it quotes."""
    if len(message) < 300:
        return message
    if len(message) > _LONGEST_MESSAGE:
        message = f"{message[: _LONGEST_MESSAGE // 2]}…{message[-_LONGEST_MESSAGE // 2 :]}"
    return _LONG_VALUE.sub(lambda value: f"{value[0][:60]}…{value[0][-20:]}", message)


class Refusal(Exception):
    """Something that cannot be recorded. The message says what, why and what to do next.

    `overridable` marks what the rules forbid but a table may still have done. `detail` is for whoever writes entries
    by hand or by program: it holds the names and ids that would mean nothing to a player.
    """

    def __init__(
        self, code: str, message: str, *, source: str = "", overridable: bool = False, detail: str = ""
    ) -> None:
        super().__init__(message := abridged(message))
        self.detail = abridged(detail)
        self.code = code
        self.message = message
        self.source = source
        self.overridable = overridable

    @property
    def in_detail(self) -> str:
        return f"{self.message} {self.detail}" if self.detail else self.message

    def __str__(self) -> str:
        return f"{self.in_detail} ({self.source})" if self.source else self.in_detail

    def at(self, place: str) -> "Refusal":
        """The same refusal, saying where it happened."""
        placed = type(self).__new__(type(self))  # A subclass may take other arguments, and hold facts of its own.
        vars(placed).update(vars(self))
        placed.message = f"{abridged(place)}: {self.message}"
        placed.args = (placed.message,)
        return placed


class Unreadable(Refusal):
    """A file that is damaged, or is for another game."""


class BrokenGame(Exception):
    """An installed package offers a game that cannot be used. That is its host's to mend, so it is no `Refusal`."""
