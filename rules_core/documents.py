"""Turns the JSON that people send into typed structs, with errors that a player can act on."""

import re
from typing import Any, TypeAlias, TypeVar

import msgspec

from rules_core.refusal import Refusal

Json: TypeAlias = dict[str, Any]
T = TypeVar("T")

MAX_NESTING = 64
LARGEST_NUMBER = 10**9
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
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


def check_storable(value: object, what: str, depth: int = 0) -> None:
    """Refuses what JSON allows but a database, or a sum of scores, does not."""
    if depth > MAX_NESTING:
        raise Refusal("malformed", f"{what} is nested more than {MAX_NESTING} levels deep.")
    if isinstance(value, str):
        if _UNSTORABLE.search(value):
            raise Refusal("malformed", f"{what} holds a character that is not text. Type it again.")
    elif isinstance(value, int | float):
        if not abs(value) <= LARGEST_NUMBER:
            raise Refusal("malformed", f"{what} holds a number too large to mean anything in a game.")
    elif isinstance(value, dict | list | tuple):
        for part in (*value, *value.values()) if isinstance(value, dict) else value:
            check_storable(part, what, depth + 1)


def _in_plain_words(message: str) -> str:
    for jargon, plain in _PLAIN_WORDS:
        message = message.replace(jargon, plain)
    return re.sub(
        r"(?<=expected )`([a-z |]+)`|(?<=got )`([a-z]+)`",
        lambda found: " or ".join(_TYPE_WORDS.get(word, word) for word in (found[1] or found[2]).split(" | ")),
        message,
    )
