"""The spreadsheet as the preview's form carries it from one answer to the next, so that nothing is stored."""

import zlib
from base64 import b64decode, b64encode
from typing import NamedTuple

from campaign.spreadsheets.grids import condensed, depends_on_encoding
from campaign.spreadsheets.limits import MAX_BYTES, MEGABYTE
from campaign.spreadsheets.plan import grids_to_import
from rules_core.refusal import Refusal

MOST_CARRIED = 3 * MEGABYTE // 2  # Django bounds a form's size.
_WHOLE_FILE = b"\0file\0"


class Carried(NamedTuple):
    """Its cells alone, or a text file's own bytes where another encoding would give other letters."""

    data: bytes
    encoding: str = ""

    @classmethod
    def from_file(cls, file: bytes, encoding: str) -> "Carried":
        if depends_on_encoding(file) and len(zlib.compress(file)) <= MOST_CARRIED:
            return cls(file, encoding)
        return cls.from_cells(file, encoding)

    @classmethod
    def from_cells(cls, file: bytes, encoding: str = "") -> "Carried":
        data = condensed(grids_to_import(file, encoding))
        if len(data) > MOST_CARRIED:
            raise Refusal("too_large", "The sheet holds too much besides results. Remove its other tabs and columns.")
        return cls(data)

    @classmethod
    def from_form(cls, field: str, encoding: str) -> "Carried":
        try:
            data = b64decode(field)
            if data.startswith(_WHOLE_FILE):
                data = zlib.decompressobj().decompress(data.removeprefix(_WHOLE_FILE), MAX_BYTES + 1)
        except (ValueError, zlib.error):
            raise Refusal("damaged", "The sheet was lost on the way. Choose it again.") from None
        return cls(data, encoding)

    @property
    def is_text_file(self) -> bool:
        return depends_on_encoding(self.data)

    def for_form(self) -> str:
        return b64encode(_WHOLE_FILE + zlib.compress(self.data) if self.is_text_file else self.data).decode()
