"""Makes whole lines of those that a builder's view or an e-mail has broken."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rules_core.rosters import TextLine
from rules_core.titanicus.files.lists.lexicon import Lexicon, key_of
from rules_core.titanicus.files.lists.mentions import UNITS

# A builder's summary view says again, under each choice, what sort of thing it is.
_REPEATS = re.compile(r"(categories|rules|profiles?) ?:", re.IGNORECASE)
# It goes on to name the choice's cards and show them in tables, and it ends with the text of every rule.
_CARDS = re.compile(r"(weapons?|titans?|knights?|units?|abilit(y|ies)|traits?|wargear|upgrades?) ?:|.* \| ", re.I)
_APPENDIX = re.compile(r"(force|selection) rules|profile summary", re.IGNORECASE)
_CONTINUES = re.compile(r"selections ?:", re.IGNORECASE)
_WRAPPED = range(20, 500)  # The length of a line that may have run out of room.
_MOST_WORDS = 4  # Of a name, on either side of a break.


def whole_lines(lines: Sequence[TextLine], lexicon: Lexicon) -> list[TextLine]:
    joined: list[TextLine] = []
    continued = True
    for line in _without_reference(lines):
        if not continued and (found := _CONTINUES.match(line.words)):
            joined[-1], continued = replace(joined[-1], words=f"{joined[-1].words}:{line.words[found.end() :]}"), True
        elif joined and _breaks_a_name(joined[-1].words, line.words, lexicon):
            joined[-1] = replace(joined[-1], words=f"{joined[-1].words} {line.words}")
        else:
            joined.append(line)
            continued = False
    return joined


def _without_reference(lines: Sequence[TextLine]) -> Iterator[TextLine]:
    is_view = any(_CONTINUES.match(line.words) for line in lines)
    among_cards = in_appendix = False
    for line in lines:
        in_appendix = is_view and (bool(_APPENDIX.fullmatch(line.words)) or (in_appendix and not line.heading))
        among_cards = bool(_REPEATS.match(line.words) or (is_view and among_cards and _CARDS.match(line.words)))
        if not (among_cards or in_appendix):
            yield line


def _breaks_a_name(line: str, following: str, lexicon: Lexicon) -> bool:
    if len(line) not in _WRAPPED or not line[-1].isalpha() or not re.search("[,:]", line):
        return False
    ends = re.split(r"[,:;(/+&]", line)[-1].split()[-_MOST_WORDS:]
    if (last := lexicon.general.get(key_of(ends[-1]))) and last.kind in UNITS:
        return False  # "Reaver" above "Chainfist" is a Titan and its weapon.
    starts = re.split(r"[,:;()/+&\[]", following)[0].split()[:_MOST_WORDS]
    keys = (
        key_of(" ".join(ends[first:] + starts[: end + 1])) for first in range(len(ends)) for end in range(len(starts))
    )
    meanings = filter(None, map(lexicon.general.get, keys))
    return any(meaning.kind in ("weapon", "knight weapon", "wargear", "trait", "seniores") for meaning in meanings)
