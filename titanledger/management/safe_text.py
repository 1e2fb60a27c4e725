"""Makes other people's text safe to print."""

import re

_CONTROLS = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def printable(line: str) -> str:
    """Without the characters that would command the terminal."""
    return _CONTROLS.sub(" ", line)


def encodable(text: str, encoding: str | None) -> str:
    """A terminal that lacks a letter should show a mark for it, not fail."""
    return text.encode(encoding or "utf-8", "replace").decode(encoding or "utf-8")
