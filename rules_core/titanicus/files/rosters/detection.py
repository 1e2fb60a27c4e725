"""Tells a Titanicus roster from another game's, and a maniple from other lines."""

from rules_core.names import name_key
from rules_core.rosters import Roster, Selection
from rules_core.titanicus.catalogue.loader import Catalogue
from rules_core.titanicus.files import community
from rules_core.titanicus.files.rosters.banners import banner_type
from rules_core.titanicus.files.rosters.classes import stated_class


def is_titanicus(roster: Roster, catalogue: Catalogue) -> bool:
    if roster.system_id:
        return roster.system_id == community.SYSTEM_ID
    if name_key(roster.system_name).removesuffix("2018").endswith("adeptustitanicus"):
        return True
    headings = {name_key(force.name) for force in roster.forces}
    if headings & {"battlegroupbattlegroup", "householdhousehold", "lancehousehold"}:
        return True
    # Warhammer 40,000 has Titans of the same names, so under any other heading it takes a maniple to tell.
    plain = headings <= {"", "battlegroup", "household", "lance"}
    return not roster.system_name and any(
        is_maniple(line, catalogue) or (plain and _is_unit_or_lance(line, catalogue))
        for force in roster.forces
        for line in force.children
    )


def is_maniple(selection: Selection, catalogue: Catalogue) -> bool:
    if catalogue.maniples.in_roster(selection.entry_id, selection.name):
        return not selection.name.casefold().startswith("legio ")
    return "maniple" in selection.name.casefold() and holds_titans(selection, catalogue)


def holds_titans(selection: Selection, catalogue: Catalogue) -> bool:
    """Titans sit directly under a maniple or, in old data, under a squadron in it."""
    return any(stated_class(part, catalogue) for child in selection.children for part in (child, *child.children))


def _is_unit_or_lance(line: Selection, catalogue: Catalogue) -> bool:
    known = stated_class(line, catalogue) or banner_type(line, catalogue) or community.is_lance(line)
    return bool(line.children and known)
