"""Cuts a line into the things that it mentions, each with its count and price.

Words between two marks of punctuation are understood whole or not at all, so "Heavy Melta Cannon" is no Melta Cannon.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

from rules_core.rosters import CUSTOM, REMARK, Selection
from rules_core.titanicus.files import community
from rules_core.titanicus.files.lists.lexicon import Lexicon, Meaning, stem
from rules_core.titanicus.files.rosters.banners import banner_type

_FIGURE = r"(?:(?<=[\[(])-?\d{1,3} \d{3}|\d{1,3}[,.'’]\d{3}|(?:(?<=[\[(])-)?\d{1,9})(?!\d)"
_TOKEN = re.compile(
    rf"""(?P<tag>[\[(](?:w[a-z]{{1,2}}|r[bv][a-z]|dw|psi)[\])])
    |(?P<skip>https?://\S+|\([^()]{{1,20}}\ battle\ rating\)|(?<=titanicus\ )2018)
    |\#(?P<ordinal>\d\d?)\b
    |\((?P<dice>\d\d?)\ dice\)
    |=(?P<owner>\w[\w\ ]{{0,30}})=
    |["“„«](?P<quote>[^"“”«»]{{1,300}})["”“»]|(?<!\w)['‘](?P<aside>[^'‘’]{{1,80}})['’](?!\w)
    |(?P<sp>\d{{1,3}})(?:\.0)?\ ?(?:strat(?:agem)?\ (?:points?|pts?)|sp|cp|pl)\b
    |(?P<price>{_FIGURE.replace(" ", "[ ]")})(?:[.,]\d\d?)?\ ?(?:points?|pts?|p)\b
    |(?P<times>\d{{1,9}})\ ?(?:x(?![a-z])|[×*]|(?<=\d)x)|(?:(?<![a-z])x|×)\ ?(?P<by>\d{{1,2}})\b
    |(?P<number>{_FIGURE.replace(" ", "[ ]")})(?!\w)
    |(?P<word>wh(?=\d\b)|[^\W_]+(?:['’-][^\W\d_]+)*)
    |(?P<mark>[,;:()\[\]{{}}|/+&=–—•·.!?<\#-])""",
    re.IGNORECASE | re.VERBOSE,
)
_LONGEST_NAME = 10  # In words.
_MOST_IN_A_COUNT = 9  # A larger bare number is a price.
_SILENT = ("filler", "label")
UNITS = ("titan", "banner")


class _Token(NamedTuple):
    kind: str
    text: str
    start: int
    end: int
    meaning: Meaning | None = None


@dataclass
class Mention:
    kind: str
    name: str
    card: Any = None
    written: str = ""
    after: str = ""  # The punctuation or joining word before it.
    depth: int = 0  # In brackets.
    count: int | None = None
    costs: dict[str, float] = field(default_factory=dict)
    each: bool = False  # Its price is for one.
    limit: int | None = None
    own_name: str = ""
    ordinal: int = 0  # As in "Warhound 2".


def mentions_in(line: str, lexicon: Lexicon, unit: Any, answers: Mapping[str, str]) -> list[Mention]:
    """`unit` is the class of the Titan or banner that the line may be about."""
    if line.startswith("//"):
        return [] if answers.get(line) == REMARK else [Mention("unknown", line, written=line)]
    tokens = [
        _Token(kind, found[kind], *found.span()) for found in _TOKEN.finditer(line) if (kind := found.lastgroup or "")
    ]
    unit = _class_after_its_weapons(line, lexicon) or unit
    mentions = _with_figures(list(_Scanner(line, lexicon, unit, answers).read(tokens)), line)
    is_sentence = line.endswith(("?", "!", ".")) and all(each.kind == "unknown" and not each.costs for each in mentions)
    return [Mention("unknown", line, written=line)] if mentions and is_sentence else mentions


def _class_after_its_weapons(line: str, lexicon: Lexicon) -> Any:
    """In "Plasma Warhound", only the class says what the word before it is short for."""
    words = re.split(r"[:,;(\[|]", line[:80])[0].replace("/", " ").split()
    for before, word in pairwise(map(stem, words)):
        if (named := lexicon.general.get(word)) and named.kind == "titan":
            meaning = lexicon.tables(named.card)[0].get(before)
            return named.card if meaning and meaning.kind == "weapon" else None
    return None


class _Scanner:
    """Replaces words with their meanings."""

    def __init__(self, line: str, lexicon: Lexicon, unit: Any, answers: Mapping[str, str]) -> None:
        self.line, self.lexicon, self.unit, self.answers = line, lexicon, unit, answers

    def read(self, tokens: list[_Token]) -> Iterator[_Token]:
        phrase: list[_Token] = []
        for token in (*tokens, _Token("mark", "", 0, 0)):
            if token.kind in ("word", "owner", "number"):
                phrase.append(token)
                continue
            if phrase:
                yield from self._phrase(phrase, exact=token.kind == "tag")
            phrase = []
            if token.kind not in ("tag", "skip"):
                yield token

    def _phrase(self, words: list[_Token], *, exact: bool) -> Iterator[_Token]:
        whole = self._joined(words)
        line = Selection(name=whole.text)
        if community.swapped_in(line) or (community.is_marker(line)):
            yield whole._replace(meaning=Meaning("marker", whole.text))
        elif whole.text.lower().startswith("lance ") and (kind := banner_type(line, self.lexicon.catalogue)):
            self.unit = kind
            yield whole._replace(meaning=Meaning("banner", kind.name, kind))
        elif former := self._former_name(words):
            yield whole._replace(meaning=former)
        else:
            clause: list[_Token] = []
            for token in self._longest_names(words, exact):
                if token.text.lower() == "with" and len(clause) == 1 and _is_count(clause[0]):
                    clause.append(token._replace(meaning=Meaning("copy")))  # "2 with"
                    yield from clause
                    clause = []
                elif token.meaning and token.meaning.kind == "joint" and not _is_name_so_far(clause, token):
                    yield from self._clause(clause)
                    yield token._replace(kind="mark", text=token.meaning.name)
                    clause = []
                else:
                    clause.append(token)
            yield from self._clause(clause)

    def _former_name(self, words: list[_Token]) -> Meaning | None:
        """Only the community's data writes "=Legio=" before a name, and it has corrected many a spelling."""
        if words[0].kind != "owner" or len(words) == 1:
            return None
        return self.lexicon.respelt(self._joined(words[1:]).text, legio=words[0].text)

    def _longest_names(self, words: list[_Token], exact: bool) -> Iterator[_Token]:
        stems, place = [stem(word.text) for word in words], 0
        while place < len(words):
            tables, first = self.lexicon.tables(self.unit, exact=exact), words[place]
            # "=Audax= Ursus Claw" is a card of its own. Elsewhere a Legio's tag only says whose card follows.
            for end in range(min(len(words), place + _LONGEST_NAME), place + (first.kind == "owner"), -1):
                key = "".join(stems[place:end])
                if meaning := next((table[key] for table in tables if key in table), None):
                    self.unit = meaning.card if meaning.kind in (*UNITS, "pattern") else self.unit
                    yield self._joined(words[place:end])._replace(meaning=meaning)
                    place = end
                    break
            else:
                place += 1
                if first.kind != "owner":
                    yield first

    def _clause(self, tokens: list[_Token]) -> Iterator[_Token]:
        """Where a word is strange, only a unit at either end of the clause keeps its meaning, and figures theirs."""
        if not any(token.kind == "word" and not token.meaning for token in tokens):
            yield from tokens
            return
        kinds = [token.meaning.kind if token.meaning else token.kind for token in tokens]
        start, end = 0, len(tokens)
        while kinds[start] in ("number", "count"):
            start += 1
        while kinds[end - 1] == "number":
            end -= 1
        named = all(token.text[:1].isupper() for token in tokens[start:end] if not token.meaning)
        if kinds[start] in UNITS and (named or {"weapon", "knight weapon"}.intersection(kinds)):
            start += 1
        elif kinds[end - 1] == "titan" and named:
            end -= 1
        yield from tokens[:start]
        yield from self._answered(self._joined(tokens[start:end]))
        yield from tokens[end:]

    def _answered(self, strange: _Token) -> Iterator[_Token]:
        answer = self.answers.get(strange.text, CUSTOM)
        if answer == REMARK:
            yield strange._replace(meaning=Meaning("remark"))
            return
        words = [strange._replace(text=word) for word in answer.split()[:_LONGEST_NAME]]
        chosen = [] if answer == CUSTOM else list(self._longest_names(words, exact=True))
        known = len(chosen) == 1 and chosen[0].meaning
        yield chosen[0] if known else strange._replace(meaning=Meaning("unknown", strange.text))

    def _joined(self, tokens: list[_Token]) -> _Token:
        return _Token("word", self.line[tokens[0].start : tokens[-1].end], tokens[0].start, tokens[-1].end)


def _is_name_so_far(clause: list[_Token], joint: _Token) -> bool:
    """Whether "and" follows one strange word, as in "Blood and Iron"."""
    return joint.text == "and" and len(clause) == 1 and not clause[0].meaning and clause[0].text.istitle()


def _with_figures(tokens: list[_Token], line: str) -> list[Mention]:
    """A count or price belongs to the name that it touches: the next if it opens a phrase, and otherwise the last."""
    mentions: list[Mention] = []
    coming, depth = Mention("figures", ""), 0
    tokens = [
        token._replace(meaning=Meaning("count", "2")) if _is_both(token, following) else token
        for token, following in zip(tokens, [*tokens[1:], None], strict=False)
    ]
    tokens = [token for token in tokens if not (token.meaning and token.meaning.kind in _SILENT)]
    for token, following in zip(tokens, [*tokens[1:], None], strict=False):
        meaning = Meaning("name", token.text) if token.kind in ("quote", "aside") else token.meaning
        if token.kind == "mark":
            depth = max(0, depth + (token.text in ("(", "[", "{")) - (token.text in (")", "]", "}")))
            coming.after += token.text
        elif meaning and meaning.kind == "each":
            (mentions[-1] if mentions else coming).each = _follows_a_price(mentions, coming)
        elif meaning and meaning.kind not in ("count", "ordinal"):
            coming.kind, coming.name, coming.card = meaning
            coming.written, coming.depth = line[token.start : token.end], depth
            coming.after = re.sub(r"[(\[{][,/]*[)\]}]", "", coming.after)
            mentions.append(coming)
            coming = Mention("figures", "")
        elif mentions and mentions[-1].kind == "titan" and not coming.after and _numbers_it(token, following):
            mentions[-1].ordinal = int(token.text)
        else:
            ahead = not mentions or _is_for_the_next(token, following, coming.after)
            _give(coming if ahead else mentions[-1], token, ahead=ahead, second=coming.after.endswith("/"))
    return mentions or ([coming] if coming.costs else [])


def _is_both(word: _Token, following: _Token | None) -> bool:
    """It counts in "both Warhounds", but not in "both with"."""
    return word.text.lower() == "both" and bool(following and following.meaning and following.meaning.kind == "titan")


def _numbers_it(figure: _Token, following: _Token | None) -> bool:
    """The figure in "Warhound 2 is Seniores" counts nothing."""
    return _is_count(figure) and bool(following and following.meaning and following.meaning.kind == "seniores")


def _is_for_the_next(figure: _Token, following: _Token | None, after: str) -> bool:
    if following is None or figure.kind == "ordinal":
        return False
    touches = following.kind == "quote" or bool(following.meaning and following.meaning.kind != "each")
    if figure.meaning or figure.kind == "times" or _is_count(figure):
        return touches
    return (touches and bool(after)) or after in (",[", ",(")


def _follows_a_price(mentions: list[Mention], coming: Mention) -> bool:
    """Whether "each" follows a price, as in "220 each", and does not open "each with"."""
    return bool(mentions and mentions[-1].costs) and coming.after[-1:] not in (",", ")", "]", ":")


def _is_count(token: _Token) -> bool:
    return token.kind == "number" and token.text.isdecimal() and int(token.text) <= _MOST_IN_A_COUNT


def _give(mention: Mention, token: _Token, *, ahead: bool, second: bool) -> None:
    kind, figure = token.meaning[:2] if token.meaning else (token.kind, token.text)
    number = int(re.sub(r"[^\d-]", "", figure))
    if kind == "ordinal":
        mention.ordinal = number
    elif kind == "dice":
        mention.name += f" ({number} Dice)"
    elif token.kind == "sp":
        mention.costs["sp"] = number
    elif (
        kind in ("times", "by", "count")
        or (_is_count(token) and ahead)
        or (_is_count(token) and mention.kind in ("weapon", "knight weapon") and 0 < number < 5)
    ):
        mention.count = number
    elif _is_count(token) and mention.kind == "titan" and mention.written.lower().endswith(("s", "squadron")):
        mention.count = number  # "Warhounds (2)"
    elif _is_count(token) and mention.kind == "stratagem":
        mention.costs["sp"] = number
    elif _is_count(token) and mention.kind not in ("weapon", "wargear"):
        mention.ordinal = number
    elif second and "points" in mention.costs:
        mention.limit = number  # "1,745/1,750"
    else:
        mention.costs["points"] = number
