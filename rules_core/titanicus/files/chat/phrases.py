"""The values on a line: `Gatling Blaster (left), Laser Blaster (right)`. An awkward one is a JSON string."""

import json
import re
import unicodedata
from typing import NamedTuple

_MARKS = r',()\[\]"“”'
_WORD = rf'"(?:[^"\\]|\\.)*+"|“[^“”]*+”|[^{_MARKS}]++'
_PHRASE = re.compile(rf"\s*+({_WORD})\s*+(?:\(\s*+({_WORD})\s*+\)\s*+)?(?:,|$)")
_AWKWARD = re.compile(f"[{_MARKS}`]")


class Phrase(NamedTuple):
    words: str
    aside: str | None = None

    def __str__(self) -> str:
        return _spelt(self.words) + ("" if self.aside is None else f" ({_spelt(self.aside)})")


def read_phrases(text: str) -> list[Phrase]:
    """Raises `ValueError` if the text is not a list of phrases."""
    phrases, position = [], 0
    while position < len(text):
        found = _PHRASE.match(text, position)
        if not found:
            raise ValueError(text)
        phrases.append(Phrase(_meant(found[1]), found[2] and _meant(found[2])))
        position = found.end()
    return phrases


def prose(text: str) -> str:
    """A value that has its line to itself, so that commas and brackets need no quotes."""
    return text if _survives(text) and not text.startswith('"') and not text.endswith(("]", "`")) else _quoted(text)


def read_prose(text: str) -> str:
    return _meant(text) if text.startswith('"') else text


def _spelt(text: str) -> str:
    return text if _survives(text) and not _AWKWARD.search(text) else _quoted(text)


def _survives(text: str) -> bool:
    """Whether the tidying that a chat or our own reader does would leave it alone."""
    return bool(text) and text.isprintable() and text == unicodedata.normalize("NFC", " ".join(text.split()))


def _quoted(text: str) -> str:
    fragile = not (text.isprintable() and unicodedata.is_normalized("NFC", text))
    return json.dumps(text, ensure_ascii=fragile)


def _meant(word: str) -> str:
    if word.startswith('"'):
        return str(json.loads(word, strict=False))
    return word[1:-1] if word.startswith("“") else " ".join(word.split())
