"""Splits a battle file into its entries, refusing one that is too large before any of it is played."""

import json
import re
from collections.abc import Iterator
from itertools import islice

from rules_core.documents import Json, without_repeats
from rules_core.engine.log import MAX_ENTRIES
from rules_core.refusal import Refusal, Unreadable
from rules_core.sizes import count_values

MAX_BYTES = 50 * 2**20
MOST_PARTS = 1_000_000  # Values on one line.

# Not `splitlines`, which also breaks at characters that a name may hold.
_FILLED = re.compile("[^\r\n\ufeff \t\x1a][^\r\n]*")


def count_entries(text: str) -> int:
    count = sum(1 for _ in islice(_FILLED.finditer(text), MAX_ENTRIES + 1))
    if count > MAX_ENTRIES:
        raise Unreadable("too_large", f"The file has too many lines; a battle holds at most {MAX_ENTRIES:,} entries.")
    return count


def placed_entries(text: str) -> Iterator[tuple[str, Json]]:
    """Each entry's place in the file, worded for a refusal, and the entry."""
    count_entries(text)
    row, end = 1, 0
    for number, found in enumerate(_FILLED.finditer(text), start=1):
        gap, end = text[end : found.start()], found.end()
        row += gap.count("\n") + gap.count("\r") - gap.count("\r\n")
        indent = gap[max(gap.rfind("\n"), gap.rfind("\r")) + 1 :].lstrip("\ufeff")
        place = f"entry {number}" if row == number else f"entry {number} (line {row})"
        try:
            entry = _parsed(indent + found[0].rstrip("\x1a"))
        except Refusal as refusal:
            raise refusal.at(place) from None
        if not isinstance(entry, dict) or (number == 1 and "type" not in entry):
            raise Unreadable("not_a_battle", f'{place}: it is not a battle entry, which has the form {{"type": ...}}.')
        yield place, entry


def _parsed(line: str) -> object:
    cure = "Each line holds one whole entry: mend or remove it."
    if len(line) > MOST_PARTS and count_values(line) > MOST_PARTS:
        raise Unreadable("too_large", f"it is too large, with more than {MOST_PARTS:,} values. {cure}")
    try:
        return json.loads(line, object_pairs_hook=without_repeats)
    except json.JSONDecodeError as error:
        cause = f"it is cut off or is not JSON ({error.msg.removesuffix(' at')} at column {error.colno})"
    except RecursionError:
        cause = "it is nested too deep"
    except ValueError:
        cause = "it holds a number too large to read"
    raise Unreadable("not_json", f"{cause}. {cure}")
