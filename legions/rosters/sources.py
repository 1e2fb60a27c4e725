"""The uploaded list as a preview page carries it, so that an answer can be tried without storing anything."""

from base64 import b64decode, b64encode
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from legions.rosters.archives import is_archive
from rules_core.refusal import Unreadable

MOST_CARRIED = 1_000_000  # In characters. A real roster packs to a fiftieth of this.


def packed(data: bytes) -> str:
    """Nothing for a file too large to carry, whose questions are then settled in the builder."""
    if not is_archive(data):
        with ZipFile(buffer := BytesIO(), "w", ZIP_DEFLATED) as archive:
            archive.writestr("list.ros", data)
        data = buffer.getvalue()
    text = b64encode(data).decode()
    return text if len(text) <= MOST_CARRIED else ""


def unpacked(text: str) -> bytes:
    try:
        return b64decode(text, validate=True)
    except ValueError:
        raise Unreadable("damaged", "The list did not arrive whole. Upload or paste it again.") from None
