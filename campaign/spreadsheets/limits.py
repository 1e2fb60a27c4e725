"""How large a spreadsheet may be."""

from rules_core.refusal import Unreadable

MEGABYTE = 1024 * 1024
MAX_BYTES = 5 * MEGABYTE
MAX_UNPACKED_BYTES = 25 * MEGABYTE
MAX_ROWS = 50_000
MAX_COLUMNS = 60
TOP_ROWS = 50  # Titles and notes may push the headings this far down.
LAST_ROW = 1_048_576  # Excel's. It bounds the empty rows too.
MAX_TABS = 100

SAVE_AGAIN = "Save it again as CSV or xlsx."
SPLIT_IT = "Keep only the results, or split it."


def too_many_rows() -> Unreadable:
    return too_large(f"has more than {MAX_ROWS:,} rows")


def too_large(cause: str) -> Unreadable:
    return Unreadable("too_large", f"The sheet is too large: it {cause}. {SPLIT_IT}")
