"""Reads the file that a command was given."""

import sys
from pathlib import Path

from rules_core.refusal import Unreadable


def contents(name: str, *, most: int, wanted: str) -> bytes:
    """The file, or standard input for `-`. One byte more than `most` is enough for its reader to refuse it."""
    try:
        if name == "-":
            return sys.stdin.buffer.read(most + 1)
        with Path(name).open("rb") as file:
            return file.read(most + 1)
    except OSError as error:
        raise Unreadable("no_file", f"{error.strerror}. Give the path of {wanted}.") from None
