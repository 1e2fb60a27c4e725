"""`titanledger replay`: plays a battle file through the rules core. It needs no database."""

import sys
from argparse import ArgumentParser, ArgumentTypeError
from json import dumps
from pathlib import Path
from typing import Any

from battles.transcript import printable, transcript
from rules_core.battle.files import read_battle
from rules_core.battle.summary import summarise
from rules_core.documents import to_json
from rules_core.refusal import Refusal, Unreadable
from sitekit.text import decode_text
from titanledger.management.base import SiteCommand


def entry_number(typed: str) -> int:
    if not typed.strip().isdecimal() or int(typed) < 1:
        raise ArgumentTypeError(f"entries are numbered from 1, so it cannot be {typed!r}")
    return int(typed)


class Command(SiteCommand):
    help = "Play a battle file through the rules, and print what happened and the state that it ends in."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="JSON Lines, one entry a line; - reads standard input")
        parser.add_argument("--json", action="store_true", help="print the state as JSON")
        parser.add_argument("--upto", type=entry_number, metavar="N", help="read only the first N entries")

    def handle(self, *, file: str, json: bool, upto: int | None, **options: Any) -> None:
        try:
            log = read_battle(decode_text(_contents(file)), upto=upto)
        except Refusal as refusal:
            cure = " If it happened all the same, give the entry an “override” reason." if refusal.overridable else ""
            self.stderr.write(printable(f"{file}: {refusal}{cure}"))
            sys.exit(2 if isinstance(refusal, Unreadable) else 1)
        text = dumps(to_json(summarise(log)), indent=2) if json else transcript(log)
        # A terminal that lacks a letter should show a mark for it, not fail.
        encoding = getattr(self.stdout, "encoding", None) or "utf-8"
        self.stdout.write(text.encode(encoding, "replace").decode(encoding))


def _contents(name: str) -> bytes:
    try:
        return sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes()
    except OSError as error:
        raise Unreadable("no_file", f"{error.strerror}. Give the path of a battle file.") from None
