"""Names that a sheet would take for something else, such as “Bye”. An apostrophe before one makes it a name."""

from campaign.spreadsheets.cells import BLANKS
from rules_core.names import name_key

DRAWS = ("draw", "drawn", "tie")


def means_bye(cell: str) -> bool:
    return cell.casefold().strip("()-– ") == "bye"


def escaped(name: str) -> str:
    return f"'{name}" if _is_odd(name) else name


def unescaped(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _is_odd(cell) else cell


def _is_odd(name: str) -> bool:
    bare = name.lstrip("'")
    if not bare:
        return False
    blank = bare.casefold() in BLANKS or not bare.strip("-–—:=+ ")
    return blank or means_bye(bare) or name_key(bare) in DRAWS or bare.startswith('="')
