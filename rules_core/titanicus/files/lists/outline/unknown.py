"""Keeps words that were not understood where they stood, so that they can be asked about."""

from rules_core.titanicus.files.lists.naming import NAMES_A_UNIT
from rules_core.titanicus.files.lists.outline.state import Outline
from rules_core.titanicus.files.lists.outline.units import open_group, open_unit
from rules_core.titanicus.files.lists.parts import Part


def place_unknown(outline: Outline, part: Part, *, heads: bool, has_gear: bool) -> None:
    part.kind, unit = "unknown", outline.unit
    beside = not unit or part.indent <= unit.indent
    if heads and "maniple" in part.name.lower():
        open_group(outline, part)
    elif heads and beside and (has_gear or NAMES_A_UNIT.search(part.name)):
        open_unit(outline, part)
    elif outline.picks and part.is_under(outline.picks) and (outline.picks.within_list or not outline.picks.children):
        if not outline.picks.within_list:
            leave_unknown(outline, part)
        else:
            outline.picks.children.append(part)
    elif unit and part.indent >= unit.indent:
        unit.children.append(part)
    else:
        leave_unknown(outline, part)


def leave_unknown(outline: Outline, part: Part) -> None:
    """Only words before the list, or after its total, may be a greeting."""
    part.within_list = part.kind != "unknown" or (_begun(outline) and not outline.ended)
    part.kind = "unknown"
    (outline.group or outline.root).children.append(part)


def _begun(outline: Outline) -> bool:
    return any(child.kind != "unknown" for child in outline.root.children[:20])
