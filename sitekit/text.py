"""Text from a file, in the encodings that editors and spreadsheets save."""

from math import inf

from charset_normalizer import from_bytes

from rules_core.refusal import Unreadable

# Given more code pages, such as Windows-1251, the library takes one short Western file in five for them.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def decode_text(data: bytes) -> str:
    """The text, without its byte order mark."""
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf)  # However odd it looks.
    # The library ranks a name such as ★Zoë★ below its own garbling, so sound UTF-8 goes first.
    best = max(readings, key=lambda each: "utf_8" in each.could_be_from_charset and b"\0" not in data, default=None)
    if best is None:
        raise Unreadable("not_text", "The file is not plain text. Check that it is the right one, or save it as UTF-8.")
    return str(best)
