"""Opens maniples, Lances, Titans and banners, and decides which holds which."""

from dataclasses import replace

from rules_core.titanicus.files.lists.mentions import UNITS
from rules_core.titanicus.files.lists.outline.state import Outline
from rules_core.titanicus.files.lists.parts import Part


def open_group(outline: Outline, group: Part) -> None:
    outline.close()
    outline.group, outline.apart, outline.ended, outline.indents_members = group, False, False, False
    group.legio = outline.legios[-1] if outline.legios else None
    outline.root.children.append(group)


def open_unit(outline: Outline, unit: Part) -> None:
    if outline.group and not _belongs_in(outline, outline.group, unit):
        outline.group = None
    if outline.group:
        outline.indents_members = outline.indents_members or unit.indent > outline.group.indent
        unit.may_be_apart = not outline.indents_members and not outline.group.costs
    else:
        unit.legio, unit.within_list = outline.legios[-1] if outline.legios else None, outline.apart
    (outline.group or outline.root).children.append(unit)
    outline.unit, outline.holder, outline.picks, outline.rest, outline.ended = unit, None, None, None, False


def _belongs_in(outline: Outline, group: Part, unit: Part) -> bool:
    if group.kind == "lance":
        return unit.kind != "titan"
    if unit.indent < group.indent and group.having(*UNITS):
        return False
    if outline.indents_members:
        return unit.indent > group.indent
    if unit.kind == "banner":
        return unit.indent > group.indent or bool(group.card and group.card.banners)
    # A maniple whose Titans have reached its price is complete.
    spent = sum(member.costs.get("points", 0) for member in group.children[:20])
    return not (spent and spent == group.costs.get("points"))


def open_banner(outline: Outline, banner: Part, *, counts_knights: bool) -> None:
    """The number in "3 Questoris Knights" counts Knights, and that in "2 Questoris Banners" counts banners."""
    unit = outline.unit
    if counts_knights and unit and unit.card is banner.card and (not unit.children or banner.is_under(unit)):
        banner.kind, banner.name = "knight", "Scion"
        add_knight(outline, unit, banner)
        return
    outline.knights_counted, banner.count = (banner.count, 1) if counts_knights else (1, banner.count)
    banner.children, outline.ranks = outline.ranks or [], None
    open_unit(outline, banner)


def implies_banner(outline: Outline, pattern: Part) -> bool:
    """Knights with no banner above them are one, and so are enough of them after a line that was a whole banner."""
    unit = outline.unit
    if not unit or unit.card is not pattern.card:
        return True
    on_its_line = sum(knight.count for knight in unit.having("knight") if knight.line == unit.line)
    return not pattern.is_under(unit) and min(on_its_line, pattern.count) >= unit.card.size[0]


def add_knight(outline: Outline, banner: Part, knight: Part) -> Part:
    banner.children.append(knight)
    outline.holder = knight
    return knight


def take_some(outline: Outline, count: int) -> None:
    """What follows is for `count` of the Titans or Knights that were last counted."""
    unit, rest, outline.rest = outline.unit, outline.rest, None
    if unit is None:
        return
    if unit.kind == "banner":
        some = (
            rest or outline.holder or add_knight(outline, unit, Part("knight", "Scion", count=outline.knights_counted))
        )
        outline.holder, parent = some, unit
    else:
        some = outline.unit = rest or unit
        outline.holder, parent = None, outline.group or outline.root
    if 0 < count < some.count:
        costs = {name: cost * (some.count - count) / some.count for name, cost in some.costs.items()}
        shared = [child for child in some.children if not child.of_one]
        outline.rest = replace(some, count=some.count - count, costs=costs, children=shared)
        some.count, some.costs = count, {name: cost - costs[name] for name, cost in some.costs.items()}
        parent.children.append(outline.rest)
