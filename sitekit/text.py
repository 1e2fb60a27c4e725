"""Text from a file, in the encodings that editors and spreadsheets save."""

from charset_normalizer import from_bytes

from rules_core.refusal import Unreadable

# Given more, such as Windows-1251 or UTF-16 with no byte order mark, the library takes some UTF-8 files for them.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_32", "cp1252"]


def decode_text(data: bytes) -> str:
    """The text, without its byte order mark."""
    best = from_bytes(data, cp_isolation=_ENCODINGS).best()
    if best is None:
        raise Unreadable("not_text", "The file is not plain text. Check that it is the right one, or save it as UTF-8.")
    return str(best)
