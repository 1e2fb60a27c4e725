"""`titanledger validate`"""

import json
import sys
from argparse import ArgumentTypeError
from typing import Any

from django.core.management import CommandParser
from msgspec.structs import replace
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from legions.rosters.limits import MAX_BYTES
from legions.rosters.reader import OTHER_CATALOGUE, read_force
from rules_core.documents import to_json
from rules_core.force_rules.unsettled import beside_faults
from rules_core.forces import ForceReport
from rules_core.names import counted
from rules_core.refusal import Refusal
from rules_core.registry import ruleset_named
from rules_core.rosters import CUSTOM, REMARK
from sitekit.printable import printable
from titanledger.management.plain_command import PlainCommand, contents


class Command(PlainCommand):
    help = "Check a force: ours, .ros, .rosz, New Recruit JSON or pasted text."
    examples = {
        "titanledger validate axiom.rosz": "its units, its points and each rule that it breaks",
        "titanledger validate - --json": "a pasted roster, for a program to read",
    }
    exit_status = "0 legal; 1 illegal; 2 an unreadable file or another game's."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="the force or roster; - reads standard input")
        parser.add_argument("--json", action="store_true", help="print the report as JSON")
        parser.add_argument(
            "--keep-unknown", action="store_true", help="keep lines that the catalogue lacks, at the file's prices"
        )
        parser.add_argument(
            "--answer",
            action="append",
            default=[],
            type=_answer,
            metavar="WORDS=CARD",
            help=f"say what unknown words are: a card's name, {CUSTOM} or {REMARK}",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            data = contents(options["file"], most=MAX_BYTES, wanted="a force or roster file")
            imported = read_force(data, keep_unknown=options["keep_unknown"], answers=dict(options["answer"]))
            game = ruleset_named(imported.force.get("ruleset"))
            report = game.forces.check(imported.force)
        except Refusal as refusal:
            self.stderr.write(printable(f"{options['file']}: {refusal}"))
            sys.exit(2)
        if imported.catalogue:
            imported = replace(imported, notices=(*imported.notices, OTHER_CATALOGUE))
        if options["json"]:
            report = replace(report, warnings=imported.notices + report.warnings)
            fields = {"ruleset": game.id, **to_json(report), "stated_points": imported.stated_points}
            self.stdout.write(json.dumps(fields | {"questions": list(map(to_json, imported.questions))}, indent=2))
        else:
            report = replace(report, warnings=beside_faults(imported.notices, report) + report.warnings)
            self.show(_rendered(report, game.name, asks=bool(imported.questions)))
        if not report.legal:
            sys.exit(1)


def _answer(argument: str) -> tuple[str, str]:
    words, _, said = argument.rpartition("=")
    if not (words and said):
        raise ArgumentTypeError("give the words, “=” and what they are, as in 'Brass Horn=custom'")
    return words, said


def _rendered(report: ForceReport, game: str, *, asks: bool) -> str:
    console = Console(highlight=False, markup=False, emoji=False)
    with console.capture() as capture:
        console.print(Text.assemble((printable(report.name) or "Unnamed force", "bold"), (f"  {game}", "dim")))
        if report.units:
            console.print(_units(report))
        for label, style, faults in (("Fault", "red", report.faults), ("Warning", "yellow", report.warnings)):
            for fault in faults:
                console.print(Text.assemble((f"{label}: ", f"bold {style}"), printable(fault.message)), soft_wrap=True)
        if asks:
            console.print(f"Settle unknown words with --answer 'WORDS=CARD', ={CUSTOM} or ={REMARK}.", soft_wrap=True)
        console.print(_verdict(report), soft_wrap=True)
    return capture.get()


def _units(report: ForceReport) -> Table:
    table = Table(box=box.SIMPLE_HEAD)
    for heading in ("Unit", "Class", "Equipment"):
        table.add_column(heading, overflow="fold", max_width=None if heading == "Unit" else 28)
    table.add_column("Points", justify="right", no_wrap=True)
    group = ""
    for unit in report.units:
        if unit.group != group:
            group = unit.group
            table.add_row(Text(printable(group), "bold cyan"))
        equipment = "\n".join(map(printable, unit.equipment))
        table.add_row(
            Text(printable(unit.name), "bold"), Text(printable(unit.kind)), Text(equipment), f"{unit.points:,}"
        )
    return table


def _verdict(report: ForceReport) -> Text:
    verdict = ("Legal", "bold green") if report.legal else ("Illegal", "bold red")
    facts = [f"{report.points:,} points" + (f" of {report.limit:,}" if report.limit else "")]
    facts.append(counted(len(report.units), "unit"))
    facts += [
        counted(len(items), what) for what, items in (("fault", report.faults), ("warning", report.warnings)) if items
    ]
    return Text.assemble(verdict, f": {', '.join(facts)}.")
