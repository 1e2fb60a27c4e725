"""Text from a file, in whatever encoding its editor saved it."""

import codecs

from charset_normalizer import from_bytes

# UTF-32 comes first, since its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_OTHER_ALPHABETS = ["cp1251", "koi8_r", "cp1253", "cp932", "gb18030", "big5", "cp949"]
_SAMPLE_BYTES = 4096


def decode_text(data: bytes, declared: str = "") -> str:
    """The text, without its byte order mark. Bytes that mean nothing become U+FFFD, so this never fails.

    `declared` is the encoding that the file claims. It is believed only if the file is not Unicode, because editors
    convert a file and leave its claim as it was.
    """
    if encoding := _marked(data) or _wide(data):
        return data.decode(encoding, errors="replace").lstrip("\ufeff")
    try:
        # An incremental decoder holds back a last character that was cut in two, so a cut-off file is still UTF-8.
        decoder = codecs.getincrementaldecoder("utf-8")()
        if not decoder.decode(data).isascii() or data.isascii():
            return data.decode(errors="replace")
    except UnicodeDecodeError:
        pass
    return _as_declared(data, declared) or _as_legacy(data)


def _marked(data: bytes) -> str | None:
    return next((encoding for mark, encoding in _MARKS if data.startswith(mark)), None)


def _wide(data: bytes) -> str | None:
    """UTF-16 with no mark: in mostly Latin text, every other byte is zero."""
    sample = data[:_SAMPLE_BYTES]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) <= len(sample) / 4 or min(even, odd) > len(sample) / 8:
        return None
    return "utf-16-le" if odd > even else "utf-16-be"


def _as_declared(data: bytes, declared: str) -> str | None:
    try:
        name = codecs.lookup(declared).name
        # Files that claim Latin-1 are nearly always Windows-1252, which adds curly quotes to it.
        return None if name.startswith("utf") or name == "iso8859-1" else data.decode(name)
    except (LookupError, ValueError):
        return None


def _as_legacy(data: bytes) -> str:
    """Windows-1252, unless it gives the runs of accented letters that betray another alphabet.

    A detector alone guesses badly when a file has only a few accents.
    """
    western = data.decode("cp1252", errors="replace")
    foreign_runs = b"\1\1\1\1" in data.translate(bytes(128) + b"\1" * 128)
    guess = from_bytes(data, cp_isolation=_OTHER_ALPHABETS).best() if foreign_runs else None
    return str(guess) if guess else western
