"""`titanledger replay`"""

from argparse import ArgumentParser, ArgumentTypeError
from functools import partial
from json import dumps
from typing import Any

from battles.files.transcript import transcript
from rules_core.battle_files.files import read_battle
from rules_core.documents import to_json
from rules_core.engine.summary import summarise
from titanledger.management.battle_file_command import BattleFileCommand


def entry_number(typed: str) -> int:
    if not typed.strip().isdecimal() or int(typed) < 1:
        raise ArgumentTypeError(f"entries are numbered from 1, so it cannot be {typed!r}")
    return int(typed)


class Command(BattleFileCommand):
    help = "Play a battle file through the rules, and print what happened and the state that it ends in."
    examples = {
        "titanledger replay clash.jsonl": "each entry explained, then the units and the score",
        "titanledger replay clash.jsonl --upto 5 --json": "the state after entry 5, for a program to read",
    }

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--upto", type=entry_number, metavar="N", help="read only the first N entries")

    def handle(self, *, file: str, json: bool, upto: int | None, **options: Any) -> None:
        log = self.read(file, partial(read_battle, upto=upto))
        self.show(dumps(to_json(summarise(log)), indent=2) if json else transcript(log))
