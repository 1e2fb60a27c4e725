"""Puts a Titan's line in the order that the outline expects: its count and class, and then what it has."""

import re

from rules_core.titanicus.files.lists.mentions import Mention

_COUNT_SET_APART = re.compile(r"[(\[,–—-] ?(?:[x×] ?\d|\d ?[x×])[)\]]?$", re.IGNORECASE)
_NUMBERED_SPAN = re.compile(r" (\d)[-–](\d)\b")  # "Warhound 1-3"
_DESCRIBES = ("trait", "quality", "pick", "stratagem", "wargear", "marker")


def in_usual_order(mentions: list[Mention], line: str) -> list[Mention]:
    titans = [place for place, mention in enumerate(mentions) if mention.kind == "titan"]
    if len(titans) != 1:
        return mentions
    before, titan, after = mentions[: titans[0]], mentions[titans[0]], mentions[titans[0] + 1 :]
    if not before:
        if titan.count is None and (span := _NUMBERED_SPAN.match(line.removeprefix(titan.written))):
            titan.count, titan.ordinal = max(1, int(span[2]) - int(span[1]) + 1), 0
        if titan.count is None and _COUNT_SET_APART.search(line) and _fills_every_mount(titan, after):
            titan.count, after[-1].count = after[-1].count, None
        return mentions
    if titan.after:
        return mentions
    if all(mention.kind == "weapon" for mention in before):  # "Double plasma Warhound"
        if titan.count is None and titan.written.lower().endswith("s"):  # "2x plasma/VMB Warhounds"
            titan.count, before[0].count = before[0].count, None
        listed = {mention.name for mention in after}
        return [titan, *(weapon for weapon in before if weapon.name not in listed), *after]
    if len(before) == 1 and before[0].kind in _DESCRIBES:
        titan.count = before[0].count if titan.count is None else titan.count
        return [titan, *after, *_what_describes(titan, before[0], after)]
    return mentions


def _fills_every_mount(titan: Mention, gear: list[Mention]) -> bool:
    """If so, the "(x2)" that ends its line cannot count the last weapon, unless two of those make one card."""
    weapons = [mention for mention in gear if mention.kind == "weapon"]
    racks = [mount.rack for mount in titan.card.mounts if not mount.fixed]
    if not weapons or weapons[-1] is not gear[-1]:
        return False
    last = weapons[-1]
    is_single = set(racks).intersection(last.card.racks) and not re.search(r"^Paired|(s|Array)$", last.name)
    return bool(is_single) and sum(weapon.count or 1 for weapon in weapons[:-1]) + 1 == len(racks)


def _what_describes(titan: Mention, word: Mention, gear: list[Mention]) -> list[Mention]:
    """A card's name before a class may be that card, the Titan's name or neither, so it is asked about."""
    is_mutated = any(mention.kind == "wargear" and mention.card.group == "base-mutation" for mention in gear)
    if word.kind == "wargear":
        return [word]
    if is_mutated and word.written.lower().startswith("corrupt"):
        return []
    return [Mention("unknown", f"{word.written} {titan.written}", after=",")]
