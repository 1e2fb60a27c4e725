"""`titanledger catalogue compare`"""

import json
import sys
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from legions.rosters.catalogue_files import read_data_file
from legions.rosters.limits import MAX_BYTES
from rules_core.catalogue.game_data import Comparison, DataFile, Difference
from rules_core.documents import to_json
from rules_core.names import counted, listed
from rules_core.refusal import Refusal, Unreadable
from rules_core.registry import compare_catalogue
from sitekit.printable import printable
from titanledger.management.plain_command import PlainCommand, contents
from titanledger.management.progress import Bar

_SUFFIXES = (".gst", ".cat", ".gstz", ".catz")
_WANTED = f"a {listed(_SUFFIXES)} file"


class Command(PlainCommand):
    help = "List where our points, profiles and limits differ from BattleScribe data files."
    examples = {
        "titanledger catalogue compare Titanicus.gst Household.cat": "the game system and one catalogue",
        "titanledger catalogue compare data-folder --json": "every data file in a folder, for a program to read",
    }
    exit_status = "0 compared, with or without differences; 2 an unreadable file or another game's."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("action", choices=["compare"], metavar="compare", help="compare with the files")
        parser.add_argument("files", nargs="+", metavar="FILE", help="a .gst, .cat, .gstz or .catz, or their folder")
        parser.add_argument("--json", action="store_true", help="print the comparison as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            paths = dict.fromkeys(path for name in options["files"] for path in _paths(Path(name)))
            with Bar("Comparing"):
                comparison = compare_catalogue([_read(path) for path in paths])
        except Refusal as refusal:
            self.stderr.write(printable(str(refusal)))
            sys.exit(2)
        if options["json"]:
            self.stdout.write(json.dumps(to_json(comparison), indent=2))
        else:
            self.show("\n".join(map(printable, _lines(comparison))))


def _paths(path: Path) -> list[Path]:
    try:
        if not path.is_dir():
            return [path]
        if found := sorted(file for file in path.iterdir() if file.suffix.lower() in _SUFFIXES):
            return found
    except OSError as error:
        raise _no_file(path, error.strerror) from None
    raise _no_file(path, "The folder holds no game data")


def _read(path: Path) -> DataFile:
    try:
        return read_data_file(str(path), contents(str(path), most=MAX_BYTES, wanted=_WANTED))
    except Refusal as refusal:
        raise refusal.at(str(path)) from None


def _no_file(path: Path, cause: str | None) -> Unreadable:
    return Unreadable("no_file", f"{path}: {cause}. Give the path of {_WANTED}.")


def _differences(heading: str, found: Iterable[Difference]) -> Iterator[str]:
    for file, differences in groupby(found, key=lambda difference: difference.file):
        yield f"{heading} {file}"
        for each in differences:
            yield f"  {each.name}: {each.figure}: ours {each.ours}, theirs {each.theirs}"
            if each.note:
                yield f"      {each.note}"
        yield ""


def _lines(comparison: Comparison) -> Iterator[str]:
    yield from _differences("Differences from", comparison.differences)
    yield from _differences("Limits that differ from", comparison.limit_differences)
    for file, entries in groupby(comparison.unmatched, key=lambda entry: entry.file):
        yield f"Only in {file}"
        yield from (f"  {entry.name} ({entry.kind}){entry.note and ': '}{entry.note}" for entry in entries)
        yield ""
    if comparison.broken_links:
        yield f"{counted(comparison.broken_links, 'link')} led outside these files. Give the game's .gst as well."
    elif comparison.only_ours:
        yield from ("Only in our catalogue", *(f"  {name}" for name in comparison.only_ours), "")
    kinds = listed((counted(number, kind) for kind, number in comparison.compared.items()), "and") or "no entries"
    yield f"Compared {kinds} with version {comparison.version} of our {comparison.ruleset} catalogue."
    yield f"Limits on who may take what: {comparison.limits} compared, {len(comparison.limit_differences)} unlike ours."
    yield (
        f"{counted(comparison.figures, 'figure')}, {counted(len(comparison.differences), 'difference')}, "
        f"{counted(len(comparison.unmatched), 'entry', 'entries')} not matched."
    )
