"""Text from a file, in the encodings that editors and spreadsheets save."""

import codecs
from contextlib import suppress
from math import inf

from charset_normalizer import from_bytes

from rules_core.names import listed
from rules_core.refusal import Unreadable

# Given more code pages, such as Windows-1251, the library takes one short Western file in five for them.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
# Those that a user may name, by any of Python's spellings.
NAMED_ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "windows-1252": "Western European (Windows)",
    "mac-roman": "Western European (Mac)",
    "iso-8859-1": "Western European (ISO 8859-1)",
    "iso-8859-15": "Western European (ISO 8859-15)",
    "cp850": "Western European (DOS)",
    "windows-1250": "Central European (Windows)",
    "mac-latin2": "Central European (Mac)",
    "iso-8859-2": "Central European (ISO 8859-2)",
    "cp852": "Central European (DOS)",
    "windows-1257": "Baltic (Windows)",
    "windows-1251": "Cyrillic (Windows)",
    "mac-cyrillic": "Cyrillic (Mac)",
    "koi8-r": "Cyrillic (KOI8-R)",
    "windows-1253": "Greek (Windows)",
    "windows-1254": "Turkish (Windows)",
    "windows-1255": "Hebrew (Windows)",
    "windows-1256": "Arabic (Windows)",
    "cp932": "Japanese (Windows)",
    "shift-jis": "Japanese (Shift JIS)",
    "gbk": "Simplified Chinese (GBK)",
    "big5": "Traditional Chinese (Big5)",
    "cp949": "Korean (Windows)",
}


def decode_text(data: bytes, encoding: str = "") -> str:
    """The text, without its byte order mark. `encoding` is the one that the user named, if any."""
    if encoding:
        try:
            return data.decode(_codec(encoding)).removeprefix("\ufeff")
        except UnicodeError:
            raise Unreadable("not_text", f"The file is not in the encoding {encoding}. Choose another.") from None
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf)  # However odd it looks.
    # The library ranks a name such as ★Zoë★ below its own garbling, so sound UTF-8 goes first.
    best = max(readings, key=lambda each: "utf_8" in each.could_be_from_charset and b"\0" not in data, default=None)
    if best is None:
        raise Unreadable("not_text", "The file is not plain text. Check that it is the right one, or save it as UTF-8.")
    return str(best)


def _codec(name: str) -> str:
    with suppress(LookupError, ValueError):
        if (codec := codecs.lookup(name[:40]).name) in (codecs.lookup(each).name for each in NAMED_ENCODINGS):
            return codec
    raise Unreadable("unknown_encoding", f"“{name[:40]}” is not a known encoding. Use {listed(NAMED_ENCODINGS)}.")
