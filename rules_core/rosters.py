"""Another builder's roster, reduced to one tree whatever file it came in."""

from msgspec import Struct

from rules_core.documents import Json
from rules_core.forces import Fault

OWN_TEXT = "Titan Ledger list for"  # With its game's name, this heads the text that we export.


class Selection(Struct, frozen=True, kw_only=True):
    """A chosen entry. A roster's forces are selections too."""

    name: str
    entry_id: str = ""  # The last segment, which stays the same wherever the entry is offered.
    custom_name: str = ""
    number: int = 1
    costs: dict[str, float] = {}  # Its own, by cost type id, without its children's.
    children: tuple["Selection", ...] = ()


class Roster(Struct, frozen=True, kw_only=True):
    name: str
    system_id: str
    system_name: str
    costs: dict[str, float]
    limits: dict[str, float]
    notes: str = ""
    forces: tuple[Selection, ...]
    own_text: str = ""  # In place of `forces`, text that we exported, without its heading. Its game reads it.
    keep_unknown: bool = False  # The player wants the lines that the catalogue lacks kept as custom items.


class Imported(Struct, frozen=True, kw_only=True):
    """A roster as one of our forces. `notices` report all that was not understood."""

    force: Json
    stated_points: int | None = None
    notices: tuple[Fault, ...] = ()
