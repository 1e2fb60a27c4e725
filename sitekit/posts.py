"""Reads a post or query that no Django form describes: its numbers, and the fields that send it again."""

from django.http import QueryDict

ENVELOPE = ("csrfmiddlewaretoken", "seen", "own")  # These may differ between two sendings of one form.


def resent(data: QueryDict) -> list[tuple[str, str]]:
    """The hidden fields that send a post once more, from a new page."""
    return [(name, value) for name, values in data.lists() if name not in (*ENVELOPE, "key") for value in values]


def number_in(data: QueryDict, name: str) -> int | None:
    return _number(data.get(name, ""))


def numbers_in(data: QueryDict, name: str) -> set[int]:
    return {number for number in map(_number, data.getlist(name)) if number is not None}


def _number(typed: str) -> int | None:
    """None for what is no whole number, or too large for the database."""
    return int(typed) if typed.isdecimal() and len(typed) < 10 else None
