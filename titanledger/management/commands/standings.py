"""`titanledger standings`"""

import json
import re
import shlex
import sys
from argparse import ArgumentTypeError
from typing import Any

from django.core.management import CommandParser
from rich import box
from rich.console import Console
from rich.table import Table

from campaign.spreadsheets.limits import MAX_BYTES
from campaign.spreadsheets.questions import EACH, OpenQuestion
from campaign.spreadsheets.results.columns import ROLES
from campaign.spreadsheets.results.games import Spreadsheet, read_spreadsheet
from campaign.spreadsheets.results.tables import players_of
from rules_core.campaign.standings import standings
from rules_core.names import listed
from rules_core.refusal import Refusal
from sitekit.printable import printable
from titanledger.management.plain_command import PlainCommand, contents
from titanledger.management.progress import Bar

FIGURES = {
    "played": "P", "won": "W", "drawn": "D", "lost": "L",
    "points": "Points", "vp_for": "VP for", "vp_against": "Against",
}  # fmt: skip
MOST_PROBLEMS = 20
MOST_ALIGNED = 2000  # Rich takes minutes over the players that a full spreadsheet can name.


def answer(typed: str) -> tuple[str, str]:
    question, _, reply = typed.rpartition("=")
    if not (question and reply):
        raise ArgumentTypeError(f"{typed!r} is not QUESTION=ANSWER, such as column-score1=3")
    return question, reply


class Command(PlainCommand):
    help = "Work out standings from a CSV, TSV or xlsx sheet of results."
    examples = {
        "titanledger standings results.csv": "for columns headed Player 1, Score 1, Player 2 and Score 2",
        "titanledger standings results.xlsx --answer column-score1=3": "the first player's score is in column 3",
        "titanledger standings results.csv --encoding windows-1250": "for a CSV from Central European Windows",
    }
    exit_status = "0 fine; 2 an unreadable file, a bad row or an open question."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="the sheet; - reads standard input")
        parser.add_argument("--json", action="store_true", help="print the standings as JSON")
        parser.add_argument(
            "--answer",
            type=answer,
            action="append",
            default=[],
            metavar="QUESTION=ANSWER",
            help="settle what the sheet leaves open",
        )
        parser.add_argument("--encoding", default="", help="a text file's encoding, such as windows-1250 or mac-roman")

    def handle(self, *args: Any, **options: Any) -> None:
        answers = dict(options["answer"])
        try:
            data = contents(options["file"], most=MAX_BYTES, wanted="a CSV, TSV or xlsx file")
            with Bar("Reading the sheet"):
                spreadsheet = read_spreadsheet(data, answers, encoding=options["encoding"])
            problems = _problems(spreadsheet)
        except Refusal as refusal:
            problems = [str(refusal)]
        if problems:
            self._tell(options["file"], problems)
            sys.exit(2)
        self._tell(options["file"], _warnings(spreadsheet))
        with Bar("Ranking the players"):
            rows = _ranked(spreadsheet)
            text = json.dumps({"standings": rows}, indent=2) if options["json"] else _rendered(rows)
        self.show(text)

    def _tell(self, file: str, lines: list[str]) -> None:
        more = [f"And {len(lines) - MOST_PROBLEMS:,} more."] * (len(lines) > MOST_PROBLEMS)
        for line in lines[:MOST_PROBLEMS] + more:
            self.stderr.write(printable(f"{file}: {line}"))


def _ranked(spreadsheet: Spreadsheet) -> list[dict[str, Any]]:
    games = [row.game for row in spreadsheet.rows]
    return [
        {"rank": place.rank, "player": place.player} | {name: getattr(place.tally, name) for name in FIGURES}
        for place in standings({name: name for game in games for name in players_of(game)}, games)
    ]


def _problems(spreadsheet: Spreadsheet) -> list[str]:
    if not spreadsheet.table.complete:
        missing = [role for role in ("player1", "score1", "player2", "score2") if role not in spreadsheet.table.columns]
        return [
            f"No column is headed {listed(f'“{ROLES[role]}”' for role in missing)}. Put those headings above the "
            f"results, or give each column’s number, as in --answer column-{missing[0]}=3."
        ]
    return [f"Row {bad.row}: {bad.message}" for bad in spreadsheet.doubts.bad_rows] + [
        f"{doubt.text} Correct the sheet, or add {_answers(doubt)}" for doubt in _stopping(spreadsheet)
    ]


def _stopping(spreadsheet: Spreadsheet) -> list[OpenQuestion]:
    """The open questions that could change the standings, after any that would settle several of them at once."""
    doubts = [each for each in spreadsheet.doubts.open() if each.weighty]
    rows = {row for doubt in doubts for row in doubt.rows}
    return [each for each in spreadsheet.doubts.shown() if each.answer == EACH and rows & set(each.rows)] + doubts


def _answers(doubt: OpenQuestion) -> str:
    options = {each: label for each, label in doubt.options.items() if each != EACH}
    return listed(f"--answer {_quoted(f'{doubt.id}={each}')} ({label})" for each, label in options.items())


def _quoted(argument: str) -> str:
    """Double quotes work in every shell, but would let one run what a player's name holds."""
    return f'"{argument}"' if re.fullmatch(r"[\w =,.'-]+", argument) else shlex.quote(argument)


def _warnings(spreadsheet: Spreadsheet) -> list[str]:
    asked = spreadsheet.doubts.asked.keys() | {f"column-{role}" for role in ROLES}
    return [
        f"Warning. The sheet raises no question “{name}”." for name in spreadsheet.doubts.answers if name not in asked
    ]


def _rendered(rows: list[dict[str, Any]]) -> str:
    headings = ("Rank", "Player", *FIGURES.values())
    rows = [row | {"player": printable(row["player"])} for row in rows]
    if len(rows) > MOST_ALIGNED:
        return "".join("\t".join(map(str, cells)) + "\n" for cells in (headings, *map(dict.values, rows)))
    table = Table(box=box.SIMPLE_HEAD)
    for heading in headings:
        table.add_column(heading, justify="left" if heading == "Player" else "right", overflow="fold")
    for row in rows:
        table.add_row(*map(str, row.values()))
    console = Console(highlight=False, markup=False, emoji=False)
    with console.capture() as capture:
        console.print(table)
    return capture.get()
