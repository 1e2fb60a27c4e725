"""Tells the names that players give their forces and units from words that were not understood."""

import re

from rules_core.spelling import misspelt
from rules_core.titanicus.files.lists.lexicon import Lexicon, stem
from rules_core.titanicus.files.lists.mentions import UNITS, Mention
from rules_core.titanicus.files.lists.other_names import EPITHETS

NAMES_A_UNIT = re.compile(r"\b(titans?|banner|maniple)\b", re.IGNORECASE)
# A builder's title holds the force's name whatever its words are.
_TITLES = (
    re.compile(r"(?P<name>.*)\(adeptus titanicus[^()]*\)(?P<rest>.*)", re.IGNORECASE),
    re.compile(r"(?:battlegroup|household) - (?P<name>.+) - (?P<rest>[\[(]\d[^-]*)", re.IGNORECASE),
    re.compile(r"(?:name|title|(?:list|force|army|roster)(?: name)?) ?: (?P<name>[^\[(]+)(?P<rest>.*)", re.IGNORECASE),
)
_ABOVE_A_FORCE = re.compile(
    r"(?:(?:adeptus titanicus[^-]*|battlegroup|(?:knight )?household) - )*(?P<name>.+?)(?: -)? (?P<rest>[\[(]\d[^-]*)",
    re.IGNORECASE,
)
_COULD_BE_A_NAME = ("unknown", "name", "stratagem", "quality", "pick", "epithet")


def title_in(line: str, *, above_a_force: bool) -> tuple[str, str] | None:
    """The force's name and the rest of the line, if its words or its place say that it is a title."""
    patterns = (*_TITLES, _ABOVE_A_FORCE) if above_a_force else _TITLES
    found = next(filter(None, (pattern.fullmatch(line) for pattern in patterns)), None) if len(line) < 600 else None
    return (found["name"].strip(), found["rest"]) if found else None


def could_be_a_name(mention: Mention, lexicon: Lexicon) -> bool:
    """A slip of the thumb is a question, not a name."""
    if mention.kind != "unknown":
        return mention.kind in _COULD_BE_A_NAME
    return not misspelt(mention.name, lexicon.card_names)


def _could_name(unit: Mention, name: Mention, lexicon: Lexicon) -> bool:
    """Unless they are in quotes, words that lack a capital or sound like a weapon are asked about."""
    if name.kind in ("pattern", "epithet"):
        # These name a Titan, but beside a banner or maniple they say what it is.
        return unit.kind == "titan" and name.count is None
    lacks_capital = name.name.islower() and not unit.written.islower()
    of_weapons = [stem(word) in lexicon.weapon_words for word in name.name.split()]
    is_odd = lacks_capital or any(of_weapons[-1:]) or sum(of_weapons) > 1
    return could_be_a_name(name, lexicon) and not (name.kind == "unknown" and is_odd)


def with_names_given(mentions: list[Mention], lexicon: Lexicon) -> list[Mention]:
    """The mentions without those that only name the unit or maniple beside them."""
    kept: list[Mention] = []
    for place, mention in enumerate(mentions):
        last, following = kept[-1] if kept else None, mentions[place + 1 : place + 2]
        if last and _names_the_next(last, mention, lexicon, opens_line=len(kept) == 1):
            kept[-1] = _merged(mention, last)
            mention.after = last.after
        elif last and _names_the_last(last, mention, following[0].after if following else "", lexicon):
            _merged(last, mention)
        elif (
            last
            and last.kind == mention.kind == "titan"
            and last.card is mention.card
            and _one_is_a_legend(last, mention)
        ):
            last.name = mention.name if last.name == last.card.name else last.name
            last.costs |= mention.costs
        elif last and last.kind == "legio" and _is_epithet(mention):
            last.costs |= mention.costs
        else:
            if last and last.kind == "legio" and mention.kind == "unknown" and mention.depth > last.depth:
                mention.kind = "aside"
            kept.append(mention)
    for mention in kept:
        mention.kind = "legio" if mention.kind == "epithet" else mention.kind
    return kept


def _names_the_next(name: Mention, unit: Mention, lexicon: Lexicon, *, opens_line: bool) -> bool:
    if unit.kind not in (*UNITS, "maniple") or not (opens_line or name.kind == "name"):
        return False
    # "Outflank: Warhound" is the stratagem with its choice.
    if name.kind == "stratagem" and (name.costs.get("sp") or name.name == "Outflank"):
        return False
    if name.kind == "unknown" and (unit.after in (".", "!", "?") or "maniple" in name.name.lower()):
        return False
    return name.kind == "trait" or _could_name(unit, name, lexicon)


def _names_the_last(unit: Mention, name: Mention, next_mark: str, lexicon: Lexicon) -> bool:
    if unit.kind not in (*UNITS, "maniple", "lance", "crusade") or unit.own_name:
        return False
    beside = name.after in ("", "(", "-", "–", "—", "|") and not next_mark.startswith((",", "and", "/", "+", "&"))
    priced_as_gear = name.costs.get("points", 100) < 100
    return name.kind == "name" or (beside and not priced_as_gear and _could_name(unit, name, lexicon))


def _one_is_a_legend(first: Mention, second: Mention) -> bool:
    return (first.name == first.card.name) != (second.name == second.card.name) and second.after in ("", "(", "-", ",")


def _is_epithet(words: Mention) -> bool:
    """As in "Legio Fureans (Tiger Eyes)". Nothing depends on it, so its spelling may be loose."""
    return words.kind == "epithet" or (words.kind != "legio" and bool(misspelt(words.written, EPITHETS)))


def _merged(unit: Mention, name: Mention) -> Mention:
    unit.own_name = name.name if name.kind == "name" else name.written
    unit.costs, unit.count = name.costs | unit.costs, name.count if unit.count is None else unit.count
    return unit
