"""Keeps a name in Arabic or Hebrew from reordering the names and scores beside it.

It works on finished text, because logs store whole sentences with the names already in them.
"""

import re

_LETTERS = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"  # Read from the right.
_CONTROLS = "\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069"

_EITHER = re.compile(f"[{_LETTERS}{_CONTROLS}]")
_CONTROL = re.compile(f"[{_CONTROLS}]")
_WORD = f"[{_LETTERS}][{_LETTERS}\u0300-\u036f\u200c\u200d]*+"
# A line with no other letters, team or score is one name or someone's prose, and keeps its punctuation with it.
_WHOLE_LINE = rf"^(?={_WORD})(?!.*(?:&|\d[^\w\n]++\d))(?:[{_LETTERS}\d]|[^\w\n])++$"
_STRETCH = re.compile(rf"{_WHOLE_LINE}|{_WORD}(?:[ '’\".-]{_WORD})*+", re.MULTILINE)


def has_direction(text: str) -> bool:
    return not text.isascii() and _EITHER.search(text) is not None


def isolated(text: str) -> str:
    """With each stretch of right-to-left words between Unicode's isolates, and no other control of direction."""
    return _STRETCH.sub("\u2068\\g<0>\u2069", _CONTROL.sub("", text)) if has_direction(text) else text
