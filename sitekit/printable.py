"""Text for a terminal. It imports nothing heavy, so that commands which only read a file start quickly."""

import re

from rules_core.direction import isolated

_CONTROLS = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def printable(line: str) -> str:
    """With nothing that would command the terminal, or turn the text around a name."""
    return isolated(_CONTROLS.sub(" ", line))
