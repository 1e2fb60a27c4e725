"""What the commands that read a battle file have in common."""

import sys
from argparse import ArgumentParser
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from battles.transcript import printable
from rules_core.refusal import Refusal, Unreadable
from sitekit.text import decode_text
from titanledger.management.base import SiteCommand
from titanledger.management.files import show

T = TypeVar("T")


class BattleFileCommand(SiteCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="JSON Lines, one entry a line; - reads standard input")

    def read(self, file: str, reader: Callable[[str], T]) -> T:
        """What `reader` makes of the file's text. A refusal ends the command."""
        try:
            return reader(decode_text(_contents(file)))
        except Refusal as refusal:
            cure = " If it happened all the same, give the entry an “override” reason." if refusal.overridable else ""
            self.stderr.write(printable(f"{file}: {refusal}{cure}"))
            sys.exit(2 if isinstance(refusal, Unreadable) else 1)

    def show(self, text: str) -> None:
        show(self.stdout, text + "\n")


def _contents(name: str) -> bytes:
    try:
        return sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes()
    except OSError as error:
        raise Unreadable("no_file", f"{error.strerror}. Give the path of a battle file.") from None
