"""Finds the Legio of a maniple or of a lone Titan."""

from collections.abc import Iterable

from rules_core.rosters import Selection
from rules_core.titanicus.catalogue.loader import Catalogue
from rules_core.titanicus.importing.community import holds_legio, walk
from rules_core.titanicus.importing.notices import Notices


def is_legio(selection: Selection, catalogue: Catalogue) -> bool:
    return holds_legio(selection) or _named(selection, catalogue) is not None


def legio_among(selections: Iterable[Selection], catalogue: Catalogue, notices: Notices) -> str | None:
    """The Legio that those selections for which `is_legio` holds give. All else under them is reported."""
    legio = None
    for selection in walk(selection for selection in selections if is_legio(selection, catalogue)):
        if legio is None and (legio := _named(selection, catalogue)):
            continue
        if not holds_legio(selection):
            notices.left_out(selection)
    return legio


def _named(selection: Selection, catalogue: Catalogue) -> str | None:
    # Venator is a Legio and a maniple, and the catalogue matches names without either word.
    if "maniple" in selection.name.casefold():
        return None
    legio = catalogue.legios.in_roster(selection.entry_id, selection.name)
    return legio.name if legio else None
