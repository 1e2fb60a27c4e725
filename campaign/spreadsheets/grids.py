"""Turns a CSV, TSV or xlsx file, or pasted cells, into numbered rows of text."""

import csv
import re
import unicodedata
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from io import BytesIO, StringIO
from itertools import islice
from typing import NamedTuple, TypeAlias

import msgspec

from campaign.spreadsheets import limits
from campaign.spreadsheets.cells import without_emphasis
from campaign.spreadsheets.workbooks import read_tabs
from rules_core.documents import piles_up_accents
from rules_core.refusal import Unreadable
from sitekit.names import visible
from sitekit.text import decode_text

SEPARATORS = ",;\t|"
FORMULA = re.compile(r"'*[=+\-@]")  # Exports put an apostrophe before these, and reading takes it off.

_WORKBOOK = b"PK\3\4"
_CONDENSED = b"\0cells\0"
_LONGEST_CELL = 100  # More than any name, score or heading that is read.
_LONGEST_CARRIED_ROW = 10 * limits.MAX_COLUMNS * _LONGEST_CELL
_CARRIED_ROW = msgspec.json.Decoder(tuple[int, list[str]])
_MOST_CELLS = limits.MAX_ROWS * limits.MAX_COLUMNS  # In all the tabs.
_MOST_LINES = 4 * limits.MAX_ROWS
_FIRST_ASKED = 2500
_COLOUR_CODE = re.compile("\x1b\\[[0-9;]*m")  # From a terminal.


class GridRow(NamedTuple):
    number: int  # As the spreadsheet shows it.
    cells: list[str]

    def at(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""


class CellGrid(NamedTuple):
    """A tab of a workbook. Empty rows are left out."""

    name: str
    lines: list[GridRow]


Enough: TypeAlias = Callable[[CellGrid], bool]  # Asked now and then whether the rest of a long tab can go unread.


def read_grids(data: bytes, enough: Enough | None = None, encoding: str = "") -> list[CellGrid]:
    tidier = _Tidier(enough)
    if len(data) > limits.MAX_BYTES:
        raise limits.too_large(f"is over {limits.MAX_BYTES // limits.MEGABYTE} MB")
    if data.startswith(_CONDENSED):
        return _expanded(data.removeprefix(_CONDENSED), tidier)
    if data.startswith(_WORKBOOK):
        return read_tabs(data, tidier.grid)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Unreadable("old_workbook", f"This is an old .xls workbook, or one with a password. {limits.SAVE_AGAIN}")
    text = decode_text(data, encoding)
    if text.rstrip("\0").count("\0") > 1 + len(text) // 1000 or text.startswith("%PDF"):
        raise Unreadable("not_a_sheet", f"This is not a spreadsheet. {limits.SAVE_AGAIN}")
    return [_delimited(text, tidier)]


def depends_on_encoding(data: bytes) -> bool:
    return not (data.isascii() or data.startswith((_WORKBOOK, _CONDENSED)))


def read_short_grids(data: bytes, enough: Enough | None = None, encoding: str = "") -> list[CellGrid]:
    """With the middle of each long cell left out, and marked so that what remains cannot pass for a number."""
    grids, half = read_grids(data, enough, encoding), _LONGEST_CELL // 2
    for line in (line for grid in grids for line in grid.lines if max(map(len, line.cells)) > _LONGEST_CELL):
        line.cells[:] = [
            f"{cell[: half - 1]}…{cell[-half:]}" if len(cell) > _LONGEST_CELL else cell for cell in line.cells
        ]
    return grids


def condensed(grids: Iterable[CellGrid]) -> bytes:
    """A file that reads the same but fits in a form: its cells alone, without pictures, styles or long notes."""
    tabs = (b"\n".join(map(msgspec.json.encode, (grid.name, *map(_to_carry, grid.lines)))) for grid in grids)
    return _CONDENSED + zlib.compress(b"\n\n".join(tabs))


def _to_carry(line: GridRow) -> tuple[int, list[str]]:
    return line.number, ["'" * bool(FORMULA.match(cell)) + cell for cell in line.cells]


def _expanded(data: bytes, tidier: "_Tidier") -> list[CellGrid]:
    try:
        text = zlib.decompressobj().decompress(data, limits.MAX_UNPACKED_BYTES)
        # A line at a time, so that the limits are met before much is in memory.
        tabs = [tab.partition(b"\n") for tab in text.split(b"\n\n", limits.MAX_TABS)] if text else []
        return [
            tidier.grid(msgspec.json.decode(name, type=str), map(_carried_row, BytesIO(rows))) for name, _, rows in tabs
        ]
    except (zlib.error, ValueError, msgspec.DecodeError):
        raise Unreadable("damaged", "The sheet was lost on the way. Choose it again.") from None


def _carried_row(line: bytes) -> tuple[int, list[str]]:
    if len(line) > _LONGEST_CARRIED_ROW:
        raise ValueError("`condensed` writes no such row.")
    return _CARRIED_ROW.decode(line)


def _delimited(text: str, tidier: "_Tidier") -> CellGrid:
    text = _with_plain_breaks(text)
    if text.count("\n") > limits.LAST_ROW:
        raise limits.too_many_rows()
    separator = _separator(text)
    # With no separator, the columns are lined up with spaces.
    rows = _split(text, separator) if separator else (re.split(r" {2,}", line.strip()) for line in StringIO(text))
    try:
        return tidier.grid("", enumerate(rows, start=1))
    except csv.Error:
        raise Unreadable("damaged", f"A quotation mark is opened and never closed. {limits.SAVE_AGAIN}") from None


def _with_plain_breaks(text: str) -> str:
    """Some programs on Windows end a row with two carriage returns and a line feed."""
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _split(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(StringIO(text), delimiter=separator, skipinitialspace=True)


def _separator(text: str) -> str | None:
    """The one that splits the most rows into columns. A title or a decimal comma cannot outvote the table."""
    top = "\n".join(islice((line[:2000].rstrip("\n") for line in StringIO(text) if line.strip()), 2 * limits.TOP_ROWS))[
        :100_000
    ]

    def merit(separator: str) -> tuple[int, int]:
        widths = [len(row) for row in _split(top, separator)]
        if set(widths) != {2}:  # A comma in a name makes two columns too, but not in every row.
            widths = [width for width in widths if width > 2]
        return len(widths), sum(widths)

    best = max(SEPARATORS, key=merit)
    return best if merit(best)[0] else None


class _Tidier:
    """Its limits span a workbook's tabs, where a few bytes can stand for a long text or a wide row."""

    def __init__(self, enough: Enough | None) -> None:
        self.enough = enough
        self.lines = self.cells = self.characters = 0

    def grid(self, name: str, rows: Iterable[tuple[int, Sequence[str]]]) -> CellGrid:
        lines, ask_at = [], _FIRST_ASKED
        for number, row in rows:
            if cells := self._cells(row[: limits.MAX_COLUMNS]):
                lines.append(GridRow(number, cells))
                self.lines += 1
            if len(lines) > limits.MAX_ROWS + limits.TOP_ROWS or self.lines > _MOST_LINES:
                raise limits.too_many_rows()
            if self.enough and len(lines) == ask_at:
                if self.enough(CellGrid(name, lines)):
                    break
                ask_at *= 2
        return CellGrid(name, lines)

    def _cells(self, row: Sequence[str]) -> list[str]:
        if not any(row):
            return []
        self.characters += sum(map(len, row))
        if self.characters > limits.MAX_UNPACKED_BYTES:
            raise limits.too_large(f"holds more than {limits.MAX_UNPACKED_BYTES // limits.MEGABYTE} MB of text")
        cells = [_tidy(cell) if cell else "" for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        self.cells += len(cells)
        if self.cells > _MOST_CELLS + limits.TOP_ROWS * limits.MAX_COLUMNS:
            raise limits.too_large(f"has more than {_MOST_CELLS:,} cells")
        return cells


def _tidy(cell: str) -> str:
    cell = visible(_COLOUR_CODE.sub("", cell))
    if piles_up_accents(cell):
        raise Unreadable("not_a_sheet", "A cell has a letter with dozens of accents. Remove them.")
    cell = without_emphasis(unicodedata.normalize("NFC", cell))
    if cell.startswith('="') and cell.endswith('"') and cell.count('"') == 2:  # How some exports force text.
        return cell[2:-1]
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell
