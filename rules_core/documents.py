"""Turns the JSON that people send into typed structs, with errors that a player can act on."""

import re
import unicodedata
from collections import Counter
from typing import Any, TypeAlias, TypeVar

import msgspec

from rules_core.refusal import Refusal, Unreadable

Json: TypeAlias = dict[str, Any]
T = TypeVar("T")

MAX_NESTING = 64
LARGEST_NUMBER = 10**9
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_SYMBOLS = re.compile(r"[^\w\x00-\x7f]{32}")
_PLAIN_WORDS = (
    ("Object missing required field", "it lacks the field"),
    ("Object contains unknown field", "it has the unknown field"),
    ("Invalid enum value", "there is no such value as"),
    ("Invalid value", "there is no such value as"),
    ("Expected", "expected"),
    (" - at `$.", " at `"),
    (" - at `$", " at `"),
)
_TYPE_WORDS = {
    "int": "a whole number",
    "float": "a decimal number",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "an object",
    "null": "nothing",
}


def convert(document: object, shape: type[T], what: str) -> T:
    """`document` as a `shape`; `what` names it in a refusal, as in "The force"."""
    check_storable(document, what)
    try:
        return msgspec.convert(document, shape)
    except msgspec.ValidationError as error:
        raise Refusal("malformed", f"{what} cannot be read: {_in_plain_words(str(error))}.") from None


def to_json(struct: msgspec.Struct) -> Json:
    """Plain JSON data, equal to what storing and loading `struct` would give."""
    return msgspec.json.decode(msgspec.json.encode(struct), type=dict[str, Any])


def without_repeats(pairs: list[tuple[str, Any]]) -> Json:
    """An `object_pairs_hook` for `json`, which would keep a field's last value and drop the others unseen."""
    document = dict(pairs)
    if len(document) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise Unreadable("damaged", f"The JSON gives the field {key[:60]!r} twice in one object. Keep one.")
    return document


def check_storable(value: object, what: str, *, deepest: int = MAX_NESTING) -> None:
    """Refuses what JSON allows but a database, or a sum of scores, does not."""
    try:
        _check_value(value, deepest)
    except _Unstorable as fault:
        path = "".join(f"[{step}]" if isinstance(step, int) else f".{step!s:.60}" for step in reversed(fault.path))
        place = f" at `{path.removeprefix('.')}`" if path else ""
        raise Refusal("malformed", f"{what} holds {fault}{place}. Correct it.") from None
    except RecursionError:
        raise Refusal("malformed", f"{what} is nested more than {deepest} levels deep. Flatten it.") from None


def piles_up_accents(text: str) -> bool:
    """No language puts dozens on one letter, and normalising them takes a time that grows as their number squared."""
    runs = () if text.isascii() else _SYMBOLS.finditer(text)
    return any(all(unicodedata.category(symbol).startswith("M") for symbol in run[0]) for run in runs)


class _Unstorable(Exception):
    def __init__(self, what: str) -> None:
        super().__init__(what)
        self.path: list[object] = []  # Gathered on the way out, so that a sound document pays nothing for it.


def _check_value(value: object, levels: int) -> None:
    if isinstance(value, str):
        if _UNSTORABLE.search(value):
            raise _Unstorable("a character that is not text")
        if not value.isascii() and piles_up_accents(value):
            raise _Unstorable("a letter with dozens of accents")
    elif isinstance(value, int | float):
        if not abs(value) <= LARGEST_NUMBER:
            raise _Unstorable("a number too large to mean anything in a game")
    elif isinstance(value, dict | list | tuple):
        if not levels:
            raise RecursionError
        for step, part in value.items() if isinstance(value, dict) else enumerate(value):
            if isinstance(step, str):
                _check_value(step, levels)
            try:
                _check_value(part, levels - 1)
            except _Unstorable as fault:
                fault.path.append(step)
                raise


def _in_plain_words(message: str) -> str:
    for jargon, plain in _PLAIN_WORDS:
        message = message.replace(jargon, plain)
    return re.sub(
        r"(?<=expected )`([a-z |]+)`|(?<=got )`([a-z]+)`",
        lambda found: " or ".join(_TYPE_WORDS.get(word, word) for word in (found[1] or found[2]).split(" | ")),
        message,
    )


def check_format(document: Json, *, newest: int) -> None:
    """A file that states no `format` is of the first."""
    stated = document.get("format", 1)
    if type(stated) is not int or stated < 1:
        raise Unreadable("damaged", f"The file’s “format” is not a version number. Use {newest}, or leave it out.")
    if stated > newest:
        raise Unreadable("newer_format", "The file was made by a newer Titan Ledger. Upgrade to read it.")
