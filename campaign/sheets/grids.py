"""Turns a CSV, TSV or xlsx file, or pasted cells, into numbered rows of text."""

import csv
import re
import unicodedata
import warnings
import zlib
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, time, timedelta
from io import BytesIO, StringIO
from itertools import islice
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import msgspec

from rules_core.refusal import Unreadable
from sitekit.text import decode_text

MEGABYTE = 1024 * 1024
MAX_BYTES = 5 * MEGABYTE
MAX_UNPACKED_BYTES = 25 * MEGABYTE
MAX_ROWS = 50_000
MAX_COLUMNS = 60
TOP_ROWS = 50  # Titles and notes may push the headings this far down.
SEPARATORS = ",;\t|"
FORMULA = re.compile(r"'*[=+\-@]")  # Exports put an apostrophe before these, and reading takes it off.

_CONDENSED = b"\0cells\0"
_LONGEST_CELL = 100  # More than any name, score or heading that is read.
_EXCEL_ROWS = 1_048_576
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|[\0-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]"
)
_SAVE_AGAIN = "Save it again as CSV or xlsx."


class Line(NamedTuple):
    number: int  # As the spreadsheet shows it.
    cells: list[str]


class Grid(NamedTuple):
    """A tab of a workbook. Empty rows are left out."""

    name: str
    lines: list[Line]


def read_grids(data: bytes) -> list[Grid]:
    if len(data) > MAX_BYTES:
        raise _too_large(f"is over {MAX_BYTES // MEGABYTE} MB")
    if data.startswith(_CONDENSED):
        return _expanded(data.removeprefix(_CONDENSED))
    if data.startswith(b"PK\3\4"):
        return _workbook(data)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Unreadable("old_workbook", f"This is an old .xls workbook, or one with a password. {_SAVE_AGAIN}")
    text = decode_text(data)
    if text.rstrip("\0").count("\0") > 1 + len(text) // 1000 or text.startswith("%PDF"):
        raise Unreadable("not_a_sheet", f"This is not a spreadsheet. {_SAVE_AGAIN}")
    return [Grid("", _delimited(text))]


def condensed(data: bytes) -> bytes:
    """A file that reads the same but fits in a form: its cells alone, without pictures, styles or long notes."""
    tabs: dict[str, list[list[str]]] = {}
    for grid in read_grids(data):
        rows = tabs[grid.name] = []
        for line in grid.lines:
            rows += [[]] * (line.number - len(rows) - 1)
            rows.append(["'" * bool(FORMULA.match(cell)) + cell[:_LONGEST_CELL] for cell in line.cells])
    return _CONDENSED + zlib.compress(msgspec.json.encode(tabs))


def _expanded(data: bytes) -> list[Grid]:
    try:
        text = zlib.decompressobj().decompress(data, MAX_UNPACKED_BYTES)
        tabs = msgspec.json.decode(text, type=dict[str, list[list[str]]])
    except (zlib.error, ValueError, msgspec.DecodeError):
        raise Unreadable("damaged", "The sheet was lost on the way. Choose it again.") from None
    return [Grid(name, _lines(rows)) for name, rows in tabs.items()]


def _delimited(text: str) -> list[Line]:
    text = re.sub(r"\r*\n|\r", "\n", text)
    separator = _separator(text)
    if separator is None:  # Columns lined up with spaces.
        return _lines(re.split(r" {2,}", line.strip()) for line in text.split("\n"))
    try:
        return _lines(_split(text, separator))
    except csv.Error:
        raise Unreadable("damaged", f"A quotation mark is opened and never closed. {_SAVE_AGAIN}") from None


def _split(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(StringIO(text), delimiter=separator, skipinitialspace=True)


def _separator(text: str) -> str | None:
    """The one that splits the most rows into columns. A title or a decimal comma cannot outvote the table."""
    top = "\n".join(islice((line[:2000] for line in text.split("\n") if line.strip()), 2 * TOP_ROWS))[:100_000]

    def merit(separator: str) -> tuple[int, int]:
        widths = [len(row) for row in _split(top, separator) if len(row) > 2]
        return len(widths), sum(widths)

    best = max(SEPARATORS, key=merit)
    return best if merit(best)[0] else None


def _workbook(data: bytes) -> list[Grid]:
    from openpyxl import load_workbook  # Slow to import, and most sheets are text.

    try:
        with ZipFile(BytesIO(data)) as archive:
            members = archive.infolist()
        if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
            raise _too_large(f"unpacks to more than {MAX_UNPACKED_BYTES // MEGABYTE} MB")
        if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
            raise ValueError("Python cannot bound the unpacking of other methods.")
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(BytesIO(data), read_only=True, data_only=True)
            typed = load_workbook(BytesIO(data), read_only=True) if _has_formulas(data) else None
            grids = []
            for tab in (each for each in book.worksheets if each.sheet_state == "visible"):
                rows = _rows(tab, values_only=True)
                if typed:
                    rows = map(_or_formulas, _rows(tab, values_only=False), _rows(typed[tab.title], values_only=True))
                grids.append(Grid(tab.title, _lines(_texts(row) for row in rows)))
            return grids
    except Unreadable:
        raise
    except Exception:  # openpyxl lets out whatever its ZIP and XML readers raise.
        raise Unreadable("damaged", f"The file is damaged, or is not an xlsx workbook. {_SAVE_AGAIN}") from None


def _has_formulas(data: bytes) -> bool:
    with ZipFile(BytesIO(data)) as archive:
        return any(re.search(rb"[<:]f[ >]", archive.read(name)) for name in set(archive.namelist()) if "sheet" in name)


def _rows(tab: Any, *, values_only: bool) -> Iterator[Sequence[Any]]:
    tab.reset_dimensions()  # Some programs state a wrong size.
    return islice(tab.iter_rows(max_col=MAX_COLUMNS, values_only=values_only), _EXCEL_ROWS)


def _or_formulas(cells: Sequence[Any], typed: Sequence[object]) -> list[object]:
    """A formula that was never worked out must not pass for an empty cell. One that gave "" has the type `str`."""
    pairs = zip(cells, typed, strict=True)
    return [text if cell.value is None and cell.data_type == "n" else cell.value for cell, text in pairs]


def _texts(row: Sequence[object]) -> list[str]:
    return [] if row.count(None) == len(row) else ["" if value is None else _text(value) for value in row]


def _text(value: object) -> str:
    match value:
        case date():
            return value.isoformat()[:10]
        case time():  # What a spreadsheet makes of the score 12:7.
            return f"{value.hour}:{value.minute}"
        case timedelta():
            return "{}:{}".format(*divmod(round(value.total_seconds()) // 60, 60))
        case float() if value.is_integer():
            return str(int(value))
    return str(value)


def _lines(rows: Iterable[Sequence[str]]) -> list[Line]:
    lines = []
    for number, row in enumerate(rows, start=1):
        cells = [_tidy(cell) if cell else "" for cell in row[:MAX_COLUMNS]]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            lines.append(Line(number, cells))
        if len(lines) > MAX_ROWS + TOP_ROWS:
            raise too_many_rows()
    return lines


def _tidy(cell: str) -> str:
    cell = " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", cell)).split())
    if cell.startswith('="') and cell.endswith('"') and cell.count('"') == 2:  # How some exports force text.
        return cell[2:-1]
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell


def too_many_rows() -> Unreadable:
    return _too_large(f"has more than {MAX_ROWS:,} rows")


def _too_large(cause: str) -> Unreadable:
    return Unreadable("too_large", f"The sheet is too large: it {cause}. Keep only the results, or split it.")
