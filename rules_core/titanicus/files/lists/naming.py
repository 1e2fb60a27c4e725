"""Tells the names that players give their forces and units from words that were not understood."""

import re

from rules_core.spelling import misspelt
from rules_core.titanicus.files.lists.lexicon import Lexicon
from rules_core.titanicus.files.lists.mentions import UNITS, Mention

NAMES_A_UNIT = re.compile(r"\b(titans?|banner|maniple)\b", re.IGNORECASE)
# A builder's title holds the force's name whatever its words are.
_TITLES = (
    re.compile(r"(?P<name>.*)\(adeptus titanicus[^()]*\)(?P<rest>.*)", re.IGNORECASE),
    re.compile(r"(?:battlegroup|household) - (?P<name>.+) - (?P<rest>[\[(]\d[^-]*)", re.IGNORECASE),
    re.compile(r"(?:name|title|(?:list|force|army|roster)(?: name)?) ?: (?P<name>[^\[(]+)(?P<rest>.*)", re.IGNORECASE),
)
_COULD_BE_A_NAME = ("unknown", "name", "stratagem", "quality", "pick")


def title_in(line: str) -> tuple[str, str] | None:
    """The force's name and the rest of the line, if the line says that it is a title."""
    found = next(filter(None, (pattern.fullmatch(line) for pattern in _TITLES)), None) if len(line) < 600 else None
    return (found["name"].strip(), found["rest"]) if found else None


def could_be_a_name(mention: Mention, lexicon: Lexicon) -> bool:
    """A slip of the thumb is a question, not a name."""
    if mention.kind != "unknown":
        return mention.kind in _COULD_BE_A_NAME
    return not misspelt(mention.name, lexicon.card_names)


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
        elif last and _is_epithet(last, mention):
            last.costs |= mention.costs
        else:
            kept.append(mention)
    return kept


def _names_the_next(name: Mention, unit: Mention, lexicon: Lexicon, *, opens_line: bool) -> bool:
    if unit.kind not in (*UNITS, "maniple") or not (opens_line or name.kind == "name"):
        return False
    # "Outflank: Warhound" is the stratagem with its choice.
    if name.kind == "stratagem" and (name.costs.get("sp") or name.name == "Outflank"):
        return False
    if name.kind == "unknown" and (unit.after in (".", "!", "?") or "maniple" in name.name.lower()):
        return False
    return name.kind == "trait" or could_be_a_name(name, lexicon)


def _names_the_last(unit: Mention, name: Mention, next_mark: str, lexicon: Lexicon) -> bool:
    if unit.kind not in (*UNITS, "maniple", "lance", "crusade") or unit.own_name:
        return False
    beside = name.after in ("", "(", "-", "–", "—") and not next_mark.startswith((",", "and", "/", "+", "&"))
    priced_as_gear = name.costs.get("points", 100) < 100
    return name.kind == "name" or (beside and not priced_as_gear and could_be_a_name(name, lexicon))


def _one_is_a_legend(first: Mention, second: Mention) -> bool:
    return (first.name == first.card.name) != (second.name == second.card.name) and second.after in ("", "(", "-", ",")


def _is_epithet(card: Mention, words: Mention) -> bool:
    """As in "Legio Fureans (Tiger Eyes)"."""
    inside = words.depth > card.depth and words.after in ("(", "/")
    return card.kind == "legio" and inside and words.kind in (*_COULD_BE_A_NAME, "trait")


def _merged(unit: Mention, name: Mention) -> Mention:
    unit.own_name = name.name if name.kind == "name" else name.written
    unit.costs, unit.count = name.costs | unit.costs, name.count if unit.count is None else unit.count
    return unit
