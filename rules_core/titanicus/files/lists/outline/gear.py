"""Gives weapons, wargear and ranks to the open Titan or banner."""

from dataclasses import replace

from rules_core.titanicus.files.lists.mentions import Mention
from rules_core.titanicus.files.lists.outline.state import Outline
from rules_core.titanicus.files.lists.outline.units import add_knight
from rules_core.titanicus.files.lists.outline.unknown import leave_unknown
from rules_core.titanicus.files.lists.parts import Part

_LEAST_FOR_A_TITAN = 150  # A dearer price after a weapon is the whole Titan's.


def place_gear(outline: Outline, part: Part, mention: Mention) -> None:
    unit = outline.unit
    if part.kind in ("rank", "quality") and outline.ranks is not None:
        outline.ranks.append(part)
    elif unit is None:
        part.name = mention.written
        leave_unknown(outline, part)
    elif unit.kind == "banner":
        _banner_gear(outline, unit, part)
    else:
        _titan_gear(outline, unit, part, mention)


def _titan_gear(outline: Outline, titan: Part, part: Part, mention: Mention) -> None:
    if part.kind == "seniores":
        part.name = "Princeps Seniores"
    if part.costs.get("points", 0) >= _LEAST_FOR_A_TITAN and not titan.costs and part.line == titan.line:
        titan.costs, part.costs = part.costs, {}
    last, weapon = outline.last, outline.holder
    upgrade = part.kind == "wargear" and part.card.upgrades
    if part.kind == "weapon" and mention.after in ("(", "on") and last and titan.children[-1:] == [last]:
        # "Hardened Casing on the blastgun" names a weapon that the Titan already has.
        named = next((each for each in titan.children[:20] if each.name == part.name), None)
        if named and last.kind == "wargear" and last.card.upgrades:
            named.children.append(titan.children.pop())
            return
    if upgrade and weapon and _is_fitted_to(outline, weapon, part, mention):
        weapon.children.append(part)
        return
    titan.children.append(part)
    part.right, outline.right = outline.right, False
    outline.holder = part if part.kind == "weapon" else None


def _is_fitted_to(outline: Outline, weapon: Part, upgrade: Part, mention: Mention) -> bool:
    if upgrade.line != weapon.line:
        return upgrade.indent > weapon.indent and bool(outline.unit and outline.unit.line != weapon.line)
    return (
        upgrade.depth > weapon.depth
        or mention.after in (":", "with", "w", "w/")
        or bool(weapon.children and outline.unit and outline.unit.line != weapon.line)
    )


def _banner_gear(outline: Outline, banner: Part, part: Part) -> None:
    knight, last = outline.holder, outline.last
    if part.kind == "knight":
        part.children = [Part("pattern", part.card)] if part.card else []
        add_knight(outline, banner, part)
    elif part.kind == "pattern" and knight and _repeats_pattern(knight, part):
        knight.children[0] = part
    elif part.kind == "pattern" and not (
        knight and not knight.having("pattern", "knight weapon") and (part.count in (1, knight.count))
    ):
        count = part.count if part.count > 1 or knight else outline.knights_counted
        add_knight(
            outline, banner, Part("knight", "Scion", None, count, line=part.line, indent=part.indent)
        ).children.append(part)
        part.count = 1
    elif part.kind in ("pattern", "knight weapon"):
        if last and last.name == part.name and part.indent > last.indent:
            last.count, last.costs = part.count, part.costs or last.costs  # The data holds one array in another.
            return
        knight = knight or add_knight(outline, banner, Part("knight", "Scion", count=outline.knights_counted))
        knight.children.append(part)
    else:
        banner.children.append(part)


def _repeats_pattern(knight: Part, pattern: Part) -> bool:
    return knight.card == pattern.name and pattern.is_under(knight)


def mark_right_arm(outline: Outline, mention: Mention) -> None:
    if (
        outline.last
        and outline.last.line == outline.number
        and outline.last.kind == "weapon"
        and mention.after in ("", "(", "on")
    ):
        outline.last.right = True
    else:
        outline.right = True


def repeat_gear(outline: Outline, part: Part, mention: Mention) -> None:
    unit, earlier = outline.unit, outline.titans[-2:-1]
    if unit and earlier and earlier[0].card is unit.card and not unit.children:
        unit.children += earlier[0].having("weapon", "wargear")
    else:
        leave_unknown(outline, replace(part, name=mention.written))
