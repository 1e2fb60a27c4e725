"""Cuts a line into phrases at its punctuation, and each phrase into the things that it mentions."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import groupby
from typing import TypeVar

from rules_core.force_rules.typed.vocabulary import WORD, Meaning, Vocabulary, key_of

T = TypeVar("T")

_LONGEST_NAME = 8  # In words.
_MOST_COUNTED = 12  # A larger number on its own is a price.
_TOKEN = re.compile(
    r"""["“«](?P<name>[^"“”«»]{1,200})["”»]|(?<!\w)['‘](?P<name_>[^"‘]{1,200}?)['’](?!\w)
    |(?<!\w)(?:(?P<count>\d{1,3})\ ?[x×](?!p\b)|[x×]\ ?(?P<count_>\d{1,3})\b)
    |(?P<experience>\d{1,6})\ ?(?:xp|experience)\b|(?P<vp>\d{1,4})\ ?vps?\b
    |(?P<number>\d{1,3}(?:[,.]\d{3}){1,2}(?!\d)|\d{1,9}(?!\d))(?:\.0\b)?(?:\ ?(?P<unit>points?|pts?|p)\b|(?!\w))
    |(?P<mark>[,;:()\[\]{}/+&|=.!?–—·•]|(?<!\w)-|-(?!\w)|\b(?:with|and|plus|w)\b)
    |(?P<game>\x00+)|(?P<word>[^\W_]+(?:['’][^\W_]+)?)""",
    re.IGNORECASE | re.VERBOSE,
)
_APART = ("card", "name", "count", "price", "experience", "vp", "game")  # Never part of a run of unknown words.
_AT_THE_EDGE = ("filler", "mount")


@dataclass
class Mention:
    kind: str
    name: str  # A card's own name, a figure's digits, or else the words as written.
    start: int
    end: int


@dataclass
class Phrase:
    after: str  # The punctuation before it.
    mentions: list[Mention] = field(default_factory=list)

    def having(self, *kinds: str) -> list[Mention]:
        return [mention for mention in self.mentions if mention.kind in kinds]


def phrases_in(line: str, vocabulary: Vocabulary) -> list[Phrase]:
    phrases = [Phrase("")]
    for token in _TOKEN.finditer(vocabulary.game.sub(lambda name: "\0" * len(name[0]), line)):
        if not token["mark"]:
            phrases[-1].mentions.append(_mention(token))
        elif phrases[-1].mentions:
            phrases.append(Phrase(token["mark"].lower()))
        else:
            phrases[-1].after += token["mark"].lower()
    for phrase in phrases:
        phrase.mentions = list(_with_unknown_runs(list(_looked_up(phrase.mentions, vocabulary)), line))
    return [phrase for phrase in phrases if phrase.mentions]


def names_in(words: str, table: Mapping[str, T]) -> list[T]:
    """What the words are, if the table has all of them. Otherwise nothing."""
    keys, found, at = [key_of(word) for word in WORD.findall(words)], [], 0
    while at < len(keys):
        if not (size := _longest_match(keys[at : at + _LONGEST_NAME], table)):
            return []
        found.append(table["".join(keys[at : at + size])])
        at += size
    return found


def _longest_match(keys: list[str], table: Mapping[str, object]) -> int:
    return next((size for size in range(len(keys), 0, -1) if "".join(keys[:size]) in table), 0)


def _mention(token: re.Match[str]) -> Mention:
    if token["number"]:
        digits = re.sub("[,.]", "", token["number"])
        return Mention("price" if token["unit"] or int(digits) > _MOST_COUNTED else "word", digits, *token.span())
    kind = token.lastgroup or "word"
    return Mention(kind.removesuffix("_"), token[kind], *token.span())


def _looked_up(mentions: list[Mention], vocabulary: Vocabulary) -> Iterator[Mention]:
    for are_words, run in groupby(mentions, lambda mention: mention.kind == "word"):
        words = list(run)
        if not are_words:
            yield from words
            continue
        keys, at = [key_of(word.name) for word in words], 0
        while at < len(words):
            size = _longest_match(keys[at : at + _LONGEST_NAME], vocabulary.meanings)
            # A small number counts what follows it. At the end, as in "Reaver 2", it is part of a name.
            counts = words[at].name.isdecimal() and len(words[at].name) < 3 and at + 1 < len(words)
            meaning = Meaning("count" if counts else "unknown", words[at].name)
            meaning = vocabulary.meanings["".join(keys[at : at + size])] if size else meaning
            yield Mention(*meaning, words[at].start, words[at + max(size, 1) - 1].end)
            at += max(size, 1)


def _with_unknown_runs(mentions: list[Mention], line: str) -> Iterator[Mention]:
    """A known name beside unknown words is in doubt too: a "Heavy Melta-cannon" need not be a Melta-cannon."""
    for _, group in groupby(mentions, lambda mention: mention.kind in _APART):
        run = list(group)
        if all(mention.kind != "unknown" for mention in run):
            yield from run
            continue
        inner = [place for place, mention in enumerate(run) if mention.kind not in _AT_THE_EDGE]
        start, end = run[inner[0]].start, run[inner[-1]].end
        yield from (*run[: inner[0]], Mention("unknown", line[start:end], start, end), *run[inner[-1] + 1 :])
