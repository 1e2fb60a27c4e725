"""What the commands that work on a file share."""

import sys
from pathlib import Path

from django.core.management.base import OutputWrapper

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


def show(output: OutputWrapper, text: str) -> None:
    """A terminal that lacks a letter should show a mark for it, not fail."""
    encoding = getattr(output, "encoding", None) or "utf-8"
    output.write(text.encode(encoding, "replace").decode(encoding), ending="")
