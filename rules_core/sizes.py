"""How large a document may be as it comes in. What is already stored or exported is read whatever its size."""

from collections.abc import Iterator

import msgspec

from rules_core.refusal import Refusal

LONGEST_TEXT = 10_000
LONGEST_KEY = 200
MOST_ITEMS = 1_000


def check_size(document: object, what: str, *, most_kb: int, most_items: int = MOST_ITEMS) -> None:
    """Refuses JSON data in which any text, key or list is too long, or which is too large as a whole."""
    if fault := next(_faults(document, most_items, ""), None):
        raise Refusal("too_large", f"{what} {fault}. Shorten it.")
    if (size := len(msgspec.json.encode(document))) > most_kb * 1000:
        raise Refusal("too_large", f"{what} takes {size:,} bytes; the most is {most_kb:,} kB. Shorten it.")


def count_values(json: str | bytes) -> int:
    """About how many values the text holds, unparsed. Each costs far more memory than its bytes."""
    return sum(map(json.count, "{[,")) if isinstance(json, str) else sum(map(json.count, b"{[,"))


def _faults(value: object, most_items: int, path: str) -> Iterator[str]:
    at = f" at `{path.removeprefix('.')}`" if path else ""
    if isinstance(value, str) and len(value) > LONGEST_TEXT:
        yield f"has a text of {len(value):,} characters{at}; the most is {LONGEST_TEXT:,}"
    elif isinstance(value, dict | list | tuple):
        if len(value) > most_items:
            yield f"has {len(value):,} items{at}; the most is {most_items:,} items in one list or object"
        for step, part in value.items() if isinstance(value, dict) else enumerate(value):
            if isinstance(step, str) and len(step) > LONGEST_KEY:
                yield f"has a key of {len(step):,} characters{at}; the most is {LONGEST_KEY}"
            if not isinstance(part, int):
                yield from _faults(part, most_items, f"{path}[{step}]" if isinstance(step, int) else f"{path}.{step}")
