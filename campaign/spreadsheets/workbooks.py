"""Takes the rows out of an xlsx workbook. openpyxl trusts its file, so it is handed only parts that were checked."""

import warnings
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from datetime import date, time, timedelta
from io import BytesIO
from typing import IO, Any, TypeVar
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from campaign.spreadsheets import limits
from rules_core.refusal import Unreadable
from sitekit.xml_limits import XmlLimits

T = TypeVar("T")
Rows = Iterator[tuple[int, Sequence[str]]]  # Each with its number.

_MOST_ELEMENTS = 2_000_000
_MOST_BESIDE_CELLS = 100_000  # Styles and the like, each of which openpyxl makes into a large object.
_CELL_TAGS = frozenset({"row", "c", "v", "f", "is", "si", "t"})
_MOST_READINGS = 4  # Of a part: for its size and for its rows, as values and as formulas.
_MOST_EMPTY_ROWS = 4 * limits.LAST_ROW
# A Strict Open XML workbook differs in its namespaces, and openpyxl knows only the usual ones.
_STRICT = {
    b"http://purl.oclc.org/ooxml/spreadsheetml/main": b"http://schemas.openxmlformats.org/spreadsheetml/2006/main",
    b"http://purl.oclc.org/ooxml/officeDocument/": b"http://schemas.openxmlformats.org/officeDocument/2006/",
}


def read_tabs(data: bytes, read: Callable[[str, Rows], T]) -> list[T]:
    """What `read` makes of each visible tab's name and rows."""
    try:
        with _Parts(data) as parts, warnings.catch_warnings(action="ignore"):
            book = _Book(parts)
            return [read(tab.title, book.rows(tab)) for tab in book.values.worksheets if tab.sheet_state == "visible"]
    except (Unreadable, MemoryError):
        raise
    except Exception:  # openpyxl lets out whatever its ZIP and XML readers raise.
        raise Unreadable("damaged", f"The file is damaged, or is not an xlsx workbook. {limits.SAVE_AGAIN}") from None


class _Parts(ZipFile):
    """The workbook's archive, which checks each part as it is first opened."""

    def __init__(self, data: bytes) -> None:
        super().__init__(BytesIO(data))
        self.data = data
        self.readings: Counter[str] = Counter()
        self.xml = XmlLimits(elements=_MOST_ELEMENTS, attributes=_MOST_ELEMENTS, cure=limits.SPLIT_IT)
        if sum(member.file_size for member in self.infolist()) > limits.MAX_UNPACKED_BYTES:
            raise limits.too_large(f"unpacks to more than {limits.MAX_UNPACKED_BYTES // limits.MEGABYTE} MB")
        if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in self.infolist()):
            raise ValueError("Python cannot bound the unpacking of other methods.")

    def open(self, name: Any, *args: Any, **kwargs: Any) -> IO[bytes]:
        self.readings[name] += 1
        if self.readings[name] > _MOST_READINGS:
            raise ValueError("Several tabs share one part.")
        with super().open(name) as part:
            # Asking for a size bounds the unpacking, even if the archive understates it.
            content = part.read(self.getinfo(name).file_size + 1)
        if self.readings[name] == 1:
            self.xml.check(content)
            if self.xml.elements - self.count(*_CELL_TAGS) > _MOST_BESIDE_CELLS:
                raise limits.too_large(f"has more than {_MOST_BESIDE_CELLS:,} styles and settings")
            if self.count("sheet") > limits.MAX_TABS:
                raise limits.too_large(f"has more than {limits.MAX_TABS} tabs")
        for strict, usual in _STRICT.items():
            content = content.replace(strict, usual)
        return BytesIO(content)

    def count(self, *tags: str) -> int:
        return sum(count for tag, count in self.xml.tags.items() if tag.rpartition(":")[2] in tags)


class _Book:
    def __init__(self, parts: _Parts) -> None:
        self.values = _load(parts, data_only=True)
        self.formulas = _load(parts, data_only=False) if parts.count("f") else None
        self.empty_rows = 0

    def rows(self, tab: Any) -> Rows:
        """A formula that was never worked out must not pass for an empty cell, so it is given as typed."""
        typed = self._filled(self.formulas[tab.title], values_only=True) if self.formulas else None
        for number, row in self._filled(tab, values_only=typed is None):
            if typed:
                pairs = zip(row, next(typed)[1], strict=True)
                # One that gave "" has the type `str`.
                row = [text if cell.value is None and cell.data_type == "n" else cell.value for cell, text in pairs]
            yield number, ["" if value is None else _text(value) for value in row]

    def _filled(self, tab: Any, *, values_only: bool) -> Iterator[tuple[int, Sequence[Any]]]:
        tab.reset_dimensions()  # Some programs state a wrong size.
        previous = None
        for number, row in enumerate(tab.iter_rows(max_col=limits.MAX_COLUMNS, values_only=values_only), start=1):
            if number > limits.LAST_ROW or self.empty_rows > _MOST_EMPTY_ROWS:
                raise limits.too_large("has cells far below its table")
            if row is previous:  # openpyxl fills a gap between rows with one tuple, again and again.
                self.empty_rows += 1
            else:
                yield number, (previous := row)


def _load(parts: _Parts, *, data_only: bool) -> Any:
    from openpyxl.reader.excel import ExcelReader  # Slow to import, and most spreadsheets are text.

    reader = ExcelReader(BytesIO(parts.data), read_only=True, data_only=data_only, keep_links=False)
    reader.archive = parts
    reader.read()
    return reader.wb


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
