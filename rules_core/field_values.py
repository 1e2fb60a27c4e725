"""Reads the value of a game's `Field`, whether a program sent it as JSON or a form sent it as text."""

import re
from typing import TypeAlias

from rules_core.documents import LARGEST_NUMBER, check_storable
from rules_core.forms import Field
from rules_core.names import name_key
from rules_core.refusal import Refusal
from rules_core.spelling import suggestion

Value: TypeAlias = str | int | bool | list[str | int]

_WHOLE_NUMBER = re.compile(r"([+-]?)(\d+|[1-9]\d{0,2}(?:[,. \u00a0\u202f]\d{3})+)")
_QUOTED = 200  # The most characters that a refusal repeats.
_SWITCH = dict.fromkeys(("true", "on", "yes", "1"), True) | dict.fromkeys(("false", "off", "no", "0"), False)


def read_value(field: Field, sent: object) -> Value | None:
    """The value as JSON data, or None if the field was left empty. A field of `several` takes a list."""
    items = sent if field.kind == "several" and isinstance(sent, list | tuple) else [sent]
    texts = [text for item in items if (text := _text(field, item))]
    check_storable(texts, f"“{field.label}”")
    if not texts:
        if field.required:
            raise _refusal("required", field, "is needed. Fill it in.")
        return None
    match field.kind:
        case "several":
            return list(dict.fromkeys(_chosen(field, text) for text in texts))
        case "choice":
            return _chosen(field, texts[0])
        case "number":
            return _whole_number(field, texts[0])
        case "toggle":
            if texts[0].lower() not in _SWITCH:
                raise _refusal("bad_value", field, "is either on or off. Send true or false.")
            return _SWITCH[texts[0].lower()]
        case "text":
            return texts[0]


def _text(field: Field, sent: object) -> str:
    if field.kind != "toggle" and (isinstance(sent, bool) or not isinstance(sent, str | int | float | None)):
        wanted = "a whole number" if field.kind == "number" else "text"
        raise _refusal("bad_value", field, f"takes {wanted}. Send that instead.")
    return "" if sent is None else str(sent).strip()


def _whole_number(field: Field, text: str) -> int:
    if not (found := _WHOLE_NUMBER.fullmatch(text)):
        raise _refusal("not_a_number", field, f"must be a whole number, such as 3, not “{text[:_QUOTED]}”.")
    digits = re.sub(r"\D", "", found[2])
    if len(digits) > len(str(LARGEST_NUMBER)) or int(digits) > LARGEST_NUMBER:
        raise _refusal("not_a_number", field, "is too large to mean anything in a game. Check it.")
    return int(found[1] + digits)


def _chosen(field: Field, text: str) -> str | int:
    """One of its options, or what it holds already. A name may differ in case and punctuation, but -1 is not 1."""
    held = field.value if isinstance(field.value, tuple) else (field.value,)
    values = [*(option.value for option in field.options), *(value for value in held if isinstance(value, str))]
    for likeness in (str.strip,) if field.numeric else (str.strip, name_key):
        wanted = likeness(text)
        if wanted and (found := next((value for value in values if likeness(value) == wanted), None)):
            return _whole_number(field, found) if field.numeric else found
    cure = suggestion(text[:_QUOTED], (option.label for option in field.options), otherwise="Choose from its list.")
    raise _refusal("not_offered", field, f"does not offer “{text[:_QUOTED]}”. {cure}")


def _refusal(code: str, field: Field, why: str) -> Refusal:
    return Refusal(code, f"“{field.label}” {why}")
