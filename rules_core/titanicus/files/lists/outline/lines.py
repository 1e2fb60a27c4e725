"""Places each mention of a line, by its kind."""

import re
from dataclasses import replace

from rules_core.rosters import TextLine
from rules_core.titanicus.files.lists.mentions import UNITS, Mention
from rules_core.titanicus.files.lists.outline.gear import mark_right_arm, place_gear, repeat_gear
from rules_core.titanicus.files.lists.outline.legios import is_pick, place_legio
from rules_core.titanicus.files.lists.outline.state import Outline
from rules_core.titanicus.files.lists.outline.units import (
    implies_banner,
    open_banner,
    open_group,
    open_unit,
    take_some,
)
from rules_core.titanicus.files.lists.outline.unknown import place_unknown
from rules_core.titanicus.files.lists.parts import Part

_GEAR = ("weapon", "wargear", "trait", "seniores", "knight weapon")
_SPEAKS_OF = re.compile(r"\b(the|has|have|squadron)\b|s:$", re.IGNORECASE)  # "The Reaver has", or "Warhounds:".
_OF_ALL = re.compile(r"\b(all|each|every)\b", re.IGNORECASE)


def place_line(outline: Outline, line: TextLine, mentions: list[Mention], *, next_indent: int) -> None:
    outline.line, outline.number, outline.right = line, outline.number + 1, False
    kinds = [mention.kind for mention in mentions]
    if "seniores" in kinds:
        _find_named_titan(outline, mentions)
    if [mention.kind for mention in mentions[:2]] == ["seniores", "titan"]:
        mentions[:2] = mentions[1::-1]
    may_refer = line.heading or "seniores" in kinds or "maniple" in kinds or bool(_SPEAKS_OF.search(line.words))
    of_all = bool(_OF_ALL.search(line.words))
    for place, mention in enumerate(mentions):
        following = mentions[place + 1] if place + 1 < len(mentions) else None
        part = _part(outline, mention)
        part.may_refer, part.of_all = may_refer or bool(mention.own_name or mention.ordinal), of_all
        if outline.stratagem and _is_choice_of(outline, outline.stratagem, part, mention):
            continue
        outline.stratagem = None
        if mention.kind in ("unknown", "name"):
            has_gear = (
                following.kind in _GEAR and "," not in following.after if following else next_indent > line.indent
            )
            place_unknown(outline, part, heads=not place, has_gear=has_gear)
        else:
            _known(outline, part, mention, alone=len(mentions) == 1)
        outline.last = part


def _find_named_titan(outline: Outline, mentions: list[Mention]) -> None:
    """As in "Seniores: Iron Vigil"."""
    named = {titan.own_name.casefold(): titan for titan in outline.titans}
    for mention in mentions:
        if mention.kind in ("unknown", "name") and (titan := named.get(mention.name.casefold())):
            mention.kind, mention.name, mention.card = "titan", titan.name, titan.card
            mention.own_name = titan.own_name


def _part(outline: Outline, mention: Mention) -> Part:
    count = 1 if mention.count is None or mention.kind in ("trait", "quality", "setting") else mention.count
    costs = {name: cost * (count if mention.each else 1) for name, cost in mention.costs.items()}
    part = Part(mention.kind, mention.name, mention.card, count, costs, mention.own_name)
    part.line, part.indent, part.depth = outline.number, outline.line.indent, mention.depth
    part.ordinal, part.of_one = mention.ordinal, mention.kind in ("seniores", "trait")
    return part


def _known(outline: Outline, part: Part, mention: Mention, *, alone: bool) -> None:
    match part.kind:
        case "maniple" | "lance":
            open_group(outline, part)
        case "titan":
            open_unit(outline, part)
            outline.titans.append(part)
        case "pattern" if implies_banner(outline, part):
            banner = replace(part, kind="banner", name=part.card.name, count=1, costs={}, children=[])
            open_banner(outline, banner, counts_knights=False)
            place_gear(outline, part, mention)
        case "aside":
            outline.root.children.append(replace(part, kind="unknown"))
        case "of one" if outline.last and outline.last.kind == "wargear":
            outline.last.of_one = True
        case "both arms" if outline.last and outline.last.kind == "weapon" and mention.after in ("", "(", "on"):
            outline.last.count = 2
        case "same":
            repeat_gear(outline, part, mention)
        case "banner":
            open_banner(outline, part, counts_knights="banner" not in mention.written.lower())
        case "legio" | "legio label" | "crusade":
            place_legio(outline, part)
        case "pick" | "wargear" | "stratagem" if outline.picks and is_pick(outline, outline.picks, part):
            outline.picks.children.append(part)
        case "setting" | "stratagem":
            outline.root.children.append(part)
            outline.stratagem = part if part.kind == "stratagem" else None
        case "apart" if outline.unit and outline.unit.line == part.line and (part.depth or mention.after == "-"):
            if outline.group and outline.unit in outline.group.children[-1:]:
                outline.root.children.append(outline.group.children.pop())
        case "apart" | "stratagems":
            outline.close()
            outline.apart = outline.apart or part.kind == "apart"
        case "section" if part.name == "knight" and part.count > 1 and outline.unit and outline.unit.kind == "banner":
            outline.knights_counted = part.count
        case "section":
            if (outline.line.heading or (alone and part.costs)) and outline.group and outline.group.having(*UNITS):
                outline.group = outline.group if outline.group.kind == "lance" else None
            outline.unit = None if alone else outline.unit
        case "court":
            outline.ranks = None if outline.unit and outline.unit.line == part.line else []
        case "right":
            mark_right_arm(outline, mention)
        case "copy":
            take_some(outline, part.count)
        case "marker":
            (outline.group or outline.root).children.append(part)
        case "remark":
            pass
        case _:
            place_gear(outline, part, mention)


def _is_choice_of(outline: Outline, stratagem: Part, part: Part, mention: Mention) -> bool:
    """Such as the copy of a Titan under Outflank, which is no unit."""
    if part.kind == "stratagem":
        return False
    if part.line != stratagem.line:
        return part.indent > stratagem.indent
    return part.depth > stratagem.depth or (mention.after == ":" and outline.last is stratagem)
