"""Puts each thing that a list mentions where a thing of its kind belongs: a weapon on the last Titan, and so on.

Indentation and brackets only decide what the kinds leave open, such as whether a Titan is still in the maniple.
"""

import re
from dataclasses import replace

from rules_core.rosters import TextLine
from rules_core.titanicus.files.lists.mentions import UNITS, Mention
from rules_core.titanicus.files.lists.naming import NAMES_A_UNIT
from rules_core.titanicus.files.lists.parts import Part

_GEAR = ("weapon", "wargear", "trait", "seniores", "knight weapon")
_SPEAKS_OF = re.compile(r"\b(the|has|have|squadron)\b|s:$", re.IGNORECASE)  # "The Reaver has", or "Warhounds:".
_OF_ALL = re.compile(r"\b(all|each|every)\b", re.IGNORECASE)
_LEAST_FOR_A_TITAN = 150  # A dearer price after a weapon is the whole Titan's.


class Outline:
    def __init__(self) -> None:
        self.root = Part("force", "")
        self.group: Part | None = None  # The open maniple or Lance,
        self.unit: Part | None = None  # Titan or banner,
        self.holder: Part | None = None  # and weapon or Knight.
        self.picks: Part | None = None  # The open "Titan Legion".
        self.stratagem: Part | None = None
        self.legios: list[Part] = []  # Those that are named for whatever follows.
        self.rest: Part | None = None  # Of "two Warhounds, one with".
        self.titans: list[Part] = []

        self.ranks: list[Part] | None = None  # Those of a Baronial Court whose banner is yet to come.
        self.knights_counted = 1
        self.apart = self.ended = self.right = self.indents_members = False
        self.line, self.number = TextLine(words=""), 0
        self.last: Part | None = None

    def read(self, line: TextLine, mentions: list[Mention], *, next_indent: int) -> None:
        self.line, self.number, self.right = line, self.number + 1, False
        kinds = [mention.kind for mention in mentions]
        if "seniores" in kinds:
            self._find_named_titan(mentions)
        if [mention.kind for mention in mentions[:2]] == ["seniores", "titan"]:
            mentions[:2] = mentions[1::-1]
        may_refer = line.heading or "seniores" in kinds or "maniple" in kinds or bool(_SPEAKS_OF.search(line.words))
        of_all = bool(_OF_ALL.search(line.words))
        for place, mention in enumerate(mentions):
            following = mentions[place + 1] if place + 1 < len(mentions) else None
            part = self._part(mention)
            part.may_refer, part.of_all = may_refer or bool(mention.own_name or mention.ordinal), of_all
            if self.stratagem and self._is_choice_of(self.stratagem, part, mention):
                continue
            self.stratagem = None
            if mention.kind in ("unknown", "name"):
                has_gear = (
                    following.kind in _GEAR and "," not in following.after if following else next_indent > line.indent
                )
                self._unknown(part, heads=not place, has_gear=has_gear)
            else:
                self._known(part, mention, alone=len(mentions) == 1)
            self.last = part

    def close(self) -> None:
        self.group = self.unit = self.holder = self.picks = None

    def _find_named_titan(self, mentions: list[Mention]) -> None:
        """As in "Seniores: Iron Vigil"."""
        named = {titan.own_name.casefold(): titan for titan in self.titans}
        for mention in mentions:
            if mention.kind in ("unknown", "name") and (titan := named.get(mention.name.casefold())):
                mention.kind, mention.name, mention.card = "titan", titan.name, titan.card
                mention.own_name = titan.own_name

    def _part(self, mention: Mention) -> Part:
        count = 1 if mention.count is None or mention.kind in ("trait", "quality", "setting") else mention.count
        costs = {name: cost * (count if mention.each else 1) for name, cost in mention.costs.items()}
        part = Part(mention.kind, mention.name, mention.card, count, costs, mention.own_name)
        part.line, part.indent, part.depth = self.number, self.line.indent, mention.depth
        part.ordinal, part.of_one = mention.ordinal, mention.kind in ("seniores", "trait")
        return part

    def _known(self, part: Part, mention: Mention, *, alone: bool) -> None:
        match part.kind:
            case "maniple" | "lance":
                self._open_group(part)
            case "titan":
                self._open_unit(part)
                self.titans.append(part)
            case "pattern" if self._implies_banner(part):
                banner = replace(part, kind="banner", name=part.card.name, count=1, costs={}, children=[])
                self._banner(banner, counts_knights=False)
                self._gear(part, mention)
            case "aside":
                self.root.children.append(replace(part, kind="unknown"))
            case "of one" if self.last and self.last.kind == "wargear":
                self.last.of_one = True
            case "same":
                self._same_again(part, mention)
            case "banner":
                self._banner(part, counts_knights="banner" not in mention.written.lower())
            case "legio" | "legio label" | "crusade":
                self._legio(part)
            case "pick" | "wargear" | "stratagem" if self.picks and self._is_pick(self.picks, part):
                self.picks.children.append(part)
            case "setting" | "stratagem":
                self.root.children.append(part)
                self.stratagem = part if part.kind == "stratagem" else None
            case "apart" if self.unit and self.unit.line == part.line and (part.depth or mention.after == "-"):
                if self.group and self.unit in self.group.children[-1:]:
                    self.root.children.append(self.group.children.pop())
            case "apart" | "stratagems":
                self.close()
                self.apart = self.apart or part.kind == "apart"
            case "section" if part.name == "knight" and part.count > 1 and self.unit and self.unit.kind == "banner":
                self.knights_counted = part.count
            case "section":
                if (self.line.heading or (alone and part.costs)) and self.group and self.group.having(*UNITS):
                    self.group = self.group if self.group.kind == "lance" else None
                self.unit = None if alone else self.unit
            case "court":
                self.ranks = None if self.unit and self.unit.line == part.line else []
            case "right":
                self._right_arm(mention)
            case "copy":
                self._some_of_them(part.count)
            case "marker":
                (self.group or self.root).children.append(part)
            case "remark":
                pass
            case _:
                self._gear(part, mention)

    def _open_group(self, group: Part) -> None:
        self.close()
        self.group, self.apart, self.ended, self.indents_members = group, False, False, False
        group.legio = self.legios[-1] if self.legios else None
        self.root.children.append(group)

    def _open_unit(self, unit: Part) -> None:
        if self.group and not self._belongs_in(self.group, unit):
            self.group = None
        if self.group:
            self.indents_members = self.indents_members or unit.indent > self.group.indent
            unit.may_be_apart = not self.indents_members and not self.group.costs
        else:
            unit.legio, unit.within_list = self.legios[-1] if self.legios else None, self.apart
        (self.group or self.root).children.append(unit)
        self.unit, self.holder, self.picks, self.rest, self.ended = unit, None, None, None, False

    def _belongs_in(self, group: Part, unit: Part) -> bool:
        if group.kind == "lance":
            return unit.kind != "titan"
        if unit.indent < group.indent and group.having(*UNITS):
            return False
        if self.indents_members:
            return unit.indent > group.indent
        if unit.kind == "banner":
            return unit.indent > group.indent or bool(group.card and group.card.banners)
        # A maniple whose Titans have reached its price is complete.
        spent = sum(member.costs.get("points", 0) for member in group.children[:20])
        return not (spent and spent == group.costs.get("points"))

    def _banner(self, banner: Part, *, counts_knights: bool) -> None:
        """The number in "3 Questoris Knights" counts Knights, and that in "2 Questoris Banners" counts banners."""
        unit = self.unit
        if counts_knights and unit and unit.card is banner.card and (not unit.children or self._is_under(unit, banner)):
            banner.kind, banner.name = "knight", "Scion"
            self._knight(unit, banner)
            return
        self.knights_counted, banner.count = (banner.count, 1) if counts_knights else (1, banner.count)
        banner.children, self.ranks = self.ranks or [], None
        self._open_unit(banner)

    def _implies_banner(self, pattern: Part) -> bool:
        """Knights with no banner above them are one, and so are enough of them after a line that was a whole banner."""
        unit = self.unit
        if not unit or unit.card is not pattern.card:
            return True
        on_its_line = sum(knight.count for knight in unit.having("knight") if knight.line == unit.line)
        return not self._is_under(unit, pattern) and min(on_its_line, pattern.count) >= unit.card.size[0]

    def _knight(self, banner: Part, knight: Part) -> Part:
        banner.children.append(knight)
        self.holder = knight
        return knight

    def _legio(self, part: Part) -> None:
        if part.kind == "legio label":
            self.picks = Part("legion", "Titan Legion", line=part.line, indent=part.indent)
            if part.name == "titan legion" and (owner := self._legio_owner(part) or self.group or self.unit):
                owner.children.append(self.picks)
                self.picks.within_list = True
            return
        if not (self.picks and not self.picks.children):
            self.picks = Part("legion", "Titan Legion", line=part.line, indent=part.indent)
        if not self.picks.within_list:
            owner = self._legio_owner(part)
            (owner.children if owner else self.legios).append(self.picks)
        self.picks.children.append(part)
        part.costs = {}  # Beside a Legio, a price is a subtotal.

    def _legio_owner(self, part: Part) -> Part | None:
        if self.unit and self.unit.kind == "titan" and self._is_under(self.unit, part):
            return self.unit
        if self.group and (self._is_under(self.group, part) or not self.group.having(*UNITS)):
            return self.group
        return None

    def _is_pick(self, legion: Part, part: Part) -> bool:
        return bool(legion.having("crusade")) and (part.kind == "pick" or self._is_under(legion, part) or not self.unit)

    def _is_choice_of(self, stratagem: Part, part: Part, mention: Mention) -> bool:
        """Such as the copy of a Titan under Outflank, which is no unit."""
        if part.kind == "stratagem":
            return False
        if part.line != stratagem.line:
            return part.indent > stratagem.indent
        return part.depth > stratagem.depth or (mention.after == ":" and self.last is stratagem)

    def _is_under(self, parent: Part, part: Part) -> bool:
        return part.line == parent.line or part.indent > parent.indent

    def _right_arm(self, mention: Mention) -> None:
        if (
            self.last
            and self.last.line == self.number
            and self.last.kind == "weapon"
            and mention.after in ("", "(", "on")
        ):
            self.last.right = True
        else:
            self.right = True

    def _some_of_them(self, count: int) -> None:
        """What follows is for `count` of the Titans or Knights that were last counted."""
        unit, rest, self.rest = self.unit, self.rest, None
        if unit is None:
            return
        if unit.kind == "banner":
            some = rest or self.holder or self._knight(unit, Part("knight", "Scion", count=self.knights_counted))
            self.holder, parent = some, unit
        else:
            some = self.unit = rest or unit
            self.holder, parent = None, self.group or self.root
        if 0 < count < some.count:
            costs = {name: cost * (some.count - count) / some.count for name, cost in some.costs.items()}
            shared = [child for child in some.children if not child.of_one]
            self.rest = replace(some, count=some.count - count, costs=costs, children=shared)
            some.count, some.costs = count, {name: cost - costs[name] for name, cost in some.costs.items()}
            parent.children.append(self.rest)

    def _same_again(self, part: Part, mention: Mention) -> None:
        unit, earlier = self.unit, self.titans[-2:-1]
        if unit and earlier and earlier[0].card is unit.card and not unit.children:
            unit.children += earlier[0].having("weapon", "wargear")
        else:
            self._leave(replace(part, name=mention.written))

    def _gear(self, part: Part, mention: Mention) -> None:
        unit = self.unit
        if part.kind in ("rank", "quality") and self.ranks is not None:
            self.ranks.append(part)
        elif unit is None:
            part.name = mention.written
            self._leave(part)
        elif unit.kind == "banner":
            self._banner_gear(unit, part)
        else:
            self._titan_gear(unit, part, mention)

    def _titan_gear(self, titan: Part, part: Part, mention: Mention) -> None:
        if part.kind == "seniores":
            part.name = "Princeps Seniores"
        if part.costs.get("points", 0) >= _LEAST_FOR_A_TITAN and not titan.costs and part.line == titan.line:
            titan.costs, part.costs = part.costs, {}
        last, weapon = self.last, self.holder
        upgrade = part.kind == "wargear" and part.card.upgrades
        if part.kind == "weapon" and mention.after in ("(", "on") and last and titan.children[-1:] == [last]:
            # "Hardened Casing on the blastgun" names a weapon that the Titan already has.
            named = next((each for each in titan.children[:20] if each.name == part.name), None)
            if named and last.kind == "wargear" and last.card.upgrades:
                named.children.append(titan.children.pop())
                return
        if upgrade and weapon and self._is_fitted_to(weapon, part, mention):
            weapon.children.append(part)
            return
        titan.children.append(part)
        part.right, self.right = self.right, False
        self.holder = part if part.kind == "weapon" else None

    def _is_fitted_to(self, weapon: Part, upgrade: Part, mention: Mention) -> bool:
        if upgrade.line != weapon.line:
            return upgrade.indent > weapon.indent and bool(self.unit and self.unit.line != weapon.line)
        return (
            upgrade.depth > weapon.depth
            or mention.after in (":", "with", "w", "w/")
            or bool(weapon.children and self.unit and self.unit.line != weapon.line)
        )

    def _banner_gear(self, banner: Part, part: Part) -> None:
        knight, last = self.holder, self.last
        if part.kind == "knight":
            part.children = [Part("pattern", part.card)] if part.card else []
            self._knight(banner, part)
        elif part.kind == "pattern" and knight and self._repeats_pattern(knight, part):
            knight.children[0] = part
        elif part.kind == "pattern" and not (
            knight and not knight.having("pattern", "knight weapon") and (part.count in (1, knight.count))
        ):
            count = part.count if part.count > 1 or knight else self.knights_counted
            self._knight(
                banner, Part("knight", "Scion", None, count, line=part.line, indent=part.indent)
            ).children.append(part)
            part.count = 1
        elif part.kind in ("pattern", "knight weapon"):
            if last and last.name == part.name and part.indent > last.indent:
                last.count, last.costs = part.count, part.costs or last.costs  # The data holds one array in another.
                return
            knight = knight or self._knight(banner, Part("knight", "Scion", count=self.knights_counted))
            knight.children.append(part)
        else:
            banner.children.append(part)

    def _repeats_pattern(self, knight: Part, pattern: Part) -> bool:
        return knight.card == pattern.name and self._is_under(knight, pattern)

    def _unknown(self, part: Part, *, heads: bool, has_gear: bool) -> None:
        part.kind, unit = "unknown", self.unit
        beside = not unit or part.indent <= unit.indent
        if heads and "maniple" in part.name.lower():
            self._open_group(part)
        elif heads and beside and (has_gear or NAMES_A_UNIT.search(part.name)):
            self._open_unit(part)
        elif self.picks and self._is_under(self.picks, part) and (self.picks.within_list or not self.picks.children):
            if not self.picks.within_list:
                self._leave(part)
            else:
                self.picks.children.append(part)
        elif unit and part.indent >= unit.indent:
            unit.children.append(part)
        else:
            self._leave(part)

    def _leave(self, part: Part) -> None:
        """Only words before the list, or after its total, may be a greeting."""
        part.within_list = part.kind != "unknown" or (self._begun() and not self.ended)
        part.kind = "unknown"
        (self.group or self.root).children.append(part)

    def _begun(self) -> bool:
        return any(child.kind != "unknown" for child in self.root.children[:20])
