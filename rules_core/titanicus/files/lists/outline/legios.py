"""Gives a Legio, or a custom Legio's picks, to the Titan or maniple that it is written under."""

from rules_core.titanicus.files.lists.mentions import UNITS
from rules_core.titanicus.files.lists.outline.state import Outline
from rules_core.titanicus.files.lists.parts import Part


def place_legio(outline: Outline, part: Part) -> None:
    if part.kind == "legio label":
        outline.picks = Part("legion", "Titan Legion", line=part.line, indent=part.indent)
        if part.name == "titan legion" and (owner := _legio_owner(outline, part) or outline.group or outline.unit):
            owner.children.append(outline.picks)
            outline.picks.within_list = True
        return
    if not (outline.picks and not outline.picks.children):
        outline.picks = Part("legion", "Titan Legion", line=part.line, indent=part.indent)
    if not outline.picks.within_list:
        owner = _legio_owner(outline, part)
        (owner.children if owner else outline.legios).append(outline.picks)
    outline.picks.children.append(part)
    part.costs = {}  # Beside a Legio, a price is a subtotal.


def _legio_owner(outline: Outline, part: Part) -> Part | None:
    if outline.unit and outline.unit.kind == "titan" and part.is_under(outline.unit):
        return outline.unit
    if outline.group and (part.is_under(outline.group) or not outline.group.having(*UNITS)):
        return outline.group
    return None


def is_pick(outline: Outline, legion: Part, part: Part) -> bool:
    return bool(legion.having("crusade")) and (part.kind == "pick" or part.is_under(legion) or not outline.unit)
