"""How much a roster file may ask of the site. Real rosters are far below each of these."""

from rules_core.documents import MAX_NESTING
from rules_core.refusal import Unreadable

MEGABYTE = 1024 * 1024
MAX_BYTES = 5 * MEGABYTE
MAX_UNPACKED_BYTES = 25 * MEGABYTE
MAX_SELECTIONS = 10_000
MAX_ELEMENTS = 200_000
MAX_VALUES = 600_000  # In JSON, or as XML attributes.
MAX_CHARACTERS = 300_000  # Of pasted text, or of all the names in a roster.
MAX_LINE_LENGTH = 5_000

EXPORT_AGAIN = "Export the roster again from the app that made it."


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        cause = f"The file is too large: a roster may be up to {MAX_BYTES // MEGABYTE} MB."
        raise Unreadable("too_large", f"{cause} Check that it is the right file, or save it as .rosz.")


def check_depth(depth: int) -> None:
    if depth > MAX_NESTING:
        raise too_deep()


def too_deep() -> Unreadable:
    return Unreadable("too_deep", f"The file is nested more than {MAX_NESTING} levels deep. {EXPORT_AGAIN}")


def check_count(count: int, most: int, things: str) -> None:
    if count > most:
        cause = f"The file has more than {most:,} {things}, too many for a roster."
        raise Unreadable("too_large", f"{cause} Check that it is the right file.")
