"""What the commands that read a battle file have in common."""

import sys
from argparse import ArgumentParser
from collections.abc import Callable
from typing import TypeVar

from rules_core.battle_files.lines import MAX_BYTES
from rules_core.refusal import Refusal, Unreadable
from sitekit.printable import printable
from sitekit.text import decode_text
from titanledger.management.plain_command import PlainCommand, contents
from titanledger.management.progress import Bar

T = TypeVar("T")


class BattleFileCommand(PlainCommand):
    exit_status = "0 fine; 1 a refused entry; 2 an unreadable file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="JSON Lines, one entry a line; - reads standard input")
        parser.add_argument("--json", action="store_true", help="print the outcome as JSON")

    def read(self, file: str, reader: Callable[[str], T]) -> T:
        """What `reader` makes of the file's text. A refusal ends the command."""
        try:
            data = contents(file, most=MAX_BYTES, wanted="a battle file")
            if len(data) > MAX_BYTES:
                raise Unreadable("too_large", f"The file is too large: a battle may be up to {MAX_BYTES // 2**20} MB.")
            with Bar("Playing the battle"):
                return reader(decode_text(data))
        except Refusal as refusal:
            cure = " If it happened all the same, give the entry an “override” reason." if refusal.overridable else ""
            self.stderr.write(printable(f"{file}: {refusal}{cure}"))
            sys.exit(2 if isinstance(refusal, Unreadable) else 1)
