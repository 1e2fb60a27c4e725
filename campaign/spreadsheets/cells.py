"""Reads numbers, scores and dates as people and spreadsheets write them."""

import re
from contextlib import suppress
from datetime import date, timedelta
from functools import lru_cache

from campaign.spreadsheets.questions import BadCell
from rules_core.names import name_key

LARGEST = 99_999
_BLANKS = frozenset({"n/a", "na", "#n/a", "null", "none", "nan", "tbd", "tbc"})

_NUMBER = re.compile(r"'?([+-]?\d{1,9})(?:[.,](?:0|00|0{4,}))? ?(?:vps?|pts?\.?|points?)?", re.IGNORECASE)
_PAIR = re.compile(r"'?(-?\d{1,5}) ?(?:[-–—:/x]|to|vs?\.?) ?(-?\d{1,5})", re.IGNORECASE)
_TIME = re.compile(r"[T ,]+\d{1,2}:\d\d.*")
_MONTHS = (
    "jan|ene|gen", "feb|fev", "mar|mrz", "apr|avr|abr", "may|mai|mag|mei", "jun|juin|giu",
    "jul|juil|lug", "aug|aou|ago", "sep|set", "oct|okt|ott", "nov", "dec|dez|dic",
)  # fmt: skip
_TOTAL = re.compile(
    r"(round|week|grand|sub|\d)*(totals?|sum|average|avg|mean|gesamt|summe|totale)(vps?|points|round|\d)*"
)
_EMPHASIS = re.compile(r"(\*{1,3})(\w[^*]*)\1|[\[<]b[\]>](\w[^\[<*]*)[\[<]/b[\]>]", re.IGNORECASE)
_SERIAL_EPOCH = date(1899, 12, 30)


@lru_cache(maxsize=1024)
def is_blank(cell: str) -> bool:
    return cell.casefold() in _BLANKS or not cell.strip("-–—_?.:=+/* ")


def without_emphasis(cell: str) -> str:
    """Tables from a chat or a forum put the winner in bold."""
    found = _EMPHASIS.fullmatch(cell)
    return found[2] or found[3] if found else cell


def is_total(cell: str) -> bool:
    """Whether it is the label of a row of totals."""
    return bool(_TOTAL.fullmatch(name_key(cell)))


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(_plain(cell)))


@lru_cache(maxsize=1024)
def read_number(cell: str, what: str) -> int:
    found = _NUMBER.fullmatch(_plain(cell))
    if not found and cell.startswith("="):
        raise BadCell(f"{what} is a formula with no saved value. Open the sheet in a spreadsheet and save it again.")
    if not found or abs(int(found[1])) > LARGEST:
        raise BadCell(f"{what} is “{cell[:40]}”. Write a whole number up to {LARGEST}, with no separators.")
    return int(found[1])


def _plain(cell: str) -> str:
    """With a plain minus sign, and a sum such as 5+7 or =9-2 worked out."""
    cell = re.sub("[−–]", "-", cell)
    if re.fullmatch(r"=[+-]?\d{1,5}([+-]\d{1,5})*|\d{1,5}(\+\d{1,5})+", terms := cell.replace(" ", "")):
        return str(sum(map(int, re.findall(r"[+-]?\d+", terms))))
    return cell


@lru_cache(maxsize=1024)
def read_round(cell: str) -> int:
    found = re.fullmatch(r"[^\d-]*(\d{1,3})(?:[.,]0+)?\D*", cell)
    if not found or not int(found[1]):
        raise BadCell(f"The round is “{cell[:40]}”. Write a number from 1 to 999.")
    return int(found[1])


def read_pair(cell: str) -> tuple[int, int] | None:
    found = _PAIR.fullmatch(cell.replace("−", "-"))
    return (int(found[1]), int(found[2])) if found else None


def is_score_pair(cell: str) -> bool:
    return bool(read_pair(cell) or (not is_number(cell) and scores_behind(cell)))


def scores_behind(cell: str) -> list[tuple[int, int]]:
    """The scores that a spreadsheet may have turned into this date: 12-7 becomes 12 July or 7 December."""
    month, numbers = _parts(cell)
    if month and len(numbers) == 1 and len(numbers[0]) <= 2:
        pairs = [(int(numbers[0]), month)]
    else:
        days = dates_in(cell).values()
        pairs = [(day.day, day.month) for day in days]
        pairs += [(day.month, day.year % 100) for day in days if day.day == 1]  # 12-40 becomes December 1940.
    return sorted({each for pair in pairs for each in (pair, (pair[1], pair[0]))})


def scores_by_order(cell: str) -> dict[str, tuple[int, int]]:
    """The score behind a date if its day was typed first (`dm`), or its month (`md`). Empty if that is not enough."""
    month, numbers = _parts(cell)
    if month and len(numbers) == 1:
        day = int(numbers[0])
        return {"dm": (day, month), "md": (month, day)} if len(numbers[0]) <= 2 else {}
    days = dates_in(cell)
    first, second = (days.get(order) or next(iter(days.values()), None) for order in ("dmy", "mdy"))
    if not (first and second) or 1 in (first.day, second.day):
        return {}
    return {"dm": (first.day, first.month), "md": (second.month, second.day)}


@lru_cache(maxsize=1024)
def dates_in(cell: str) -> dict[str, date]:
    """The dates that the cell can mean, by the order of its parts: `dmy`, `mdy`, or `sure` if there is no doubt."""
    if re.fullmatch(r"[3-6]\d{4}([.,]\d+)?", cell):  # A spreadsheet's count of days.
        return {"sure": _SERIAL_EPOCH + timedelta(days=int(cell[:5]))}
    month, numbers = _parts(cell)
    if len(numbers) == 1 and len(numbers[0]) == 8:
        numbers = [numbers[0][:4], numbers[0][4:6], numbers[0][6:]]
    readings: dict[str, tuple[str, str | int, str]] = {}
    match numbers:
        case [first, second] if month:
            readings["sure"] = (first, month, second) if len(first) == 4 else (second, month, first)
        case [first, second, third] if len(first) == 4:
            readings["sure"] = (first, second, third)
        case [first, second, third]:
            readings = {"dmy": (third, second, first), "mdy": (third, first, second)}
    found = {}
    for order, (year, in_year, day) in readings.items():
        with suppress(ValueError, OverflowError):
            found[order] = date(int(year) + 2000 * (len(year) <= 2), int(in_year), int(day))
    return found


def _parts(cell: str) -> tuple[int | None, list[str]]:
    """The month, if it is given as a word, and the numbers."""
    cell = _TIME.sub("", cell[:60])
    words = [name_key(word) for word in re.findall(r"[^\W\d_]{3,}", cell)]
    months = [number for word in words for number, names in enumerate(_MONTHS, start=1) if re.match(names, word)]
    return (months[-1] if months else None), re.findall(r"\d+", cell)
