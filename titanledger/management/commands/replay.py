"""`titanledger replay`: plays a battle file through the rules core. It needs no database."""

from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path
from typing import Any

import msgspec
from django.core.management import CommandError

from battles.transcript import transcript
from rules_core.battle.files import read_battle
from rules_core.battle.summary import summarise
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
        parser.add_argument("file", type=Path, metavar="FILE", help="JSON Lines, one entry a line")
        parser.add_argument("--json", action="store_true", help="print the state as JSON")
        parser.add_argument("--upto", type=entry_number, metavar="N", help="read only the first N entries")

    def handle(self, *, file: Path, json: bool, upto: int | None, **options: Any) -> None:
        try:
            log = read_battle(decode_text(file.read_bytes()), upto=upto)
        except OSError as error:
            raise CommandError(
                f"{file}: {error.strerror}. Name a battle file that you can read.", returncode=2
            ) from None
        except Refusal as refusal:
            cure = " If it happened all the same, give the entry an “override” reason." if refusal.overridable else ""
            status = 2 if isinstance(refusal, Unreadable) else 1
            raise CommandError(f"{file}: {refusal}{cure}", returncode=status) from None
        self.stdout.write(
            msgspec.json.format(msgspec.json.encode(summarise(log))).decode() if json else transcript(log)
        )
