"""Reads the value of an edit, whether a program sent it as JSON or a form sent it as text."""

import re

from rules_core.forms import Field
from rules_core.names import name_key
from rules_core.refusal import Refusal
from rules_core.spelling import suggestion

_WHOLE_NUMBER = re.compile(r"\d{1,9}|\d{1,3}(?:[,. \u00a0\u202f]\d{3}){1,2}")
_SWITCH = {"true": True, "on": True, "1": True, "false": False, "off": False, "0": False, "": False}


def read_value(field: Field, sent: object, longest: int) -> str | int | bool | tuple[str, ...] | None:
    """The value in the field's own terms. None clears it."""
    if field.kind == "several":
        items = sent if isinstance(sent, list | tuple) else [sent]
        return tuple(dict.fromkeys(_option(field, text) for item in items if (text := _text(field, item, longest))))
    if field.kind == "toggle":
        return _switch(field, sent)
    text = _text(field, sent, longest)
    if not text:
        if field.required:
            raise _bad(field, "cannot be empty. Fill it in.")
        return None
    if field.kind == "number":
        if not _WHOLE_NUMBER.fullmatch(text):
            raise _bad(field, f"cannot be “{text}”. Type a whole number, such as 1750.")
        return int(re.sub(r"\D", "", text))
    return _option(field, text) if field.kind == "choice" else " ".join(text.split())


def _text(field: Field, sent: object, longest: int) -> str:
    if isinstance(sent, bool) or not isinstance(sent, str | int | float | None):
        raise _bad(field, f"takes {'a whole number' if field.kind == 'number' else 'text'}. Send that instead.")
    text = "" if sent is None else str(sent).strip()
    if len(text) > longest:
        raise _bad(field, f"has {len(text)} characters. Shorten it to {longest}.")
    return text


def _switch(field: Field, sent: object) -> bool:
    word = "" if sent is None else str(sent).strip().lower()
    if word not in _SWITCH:
        raise _bad(field, "is either on or off. Send true or false.")
    return _SWITCH[word]


def _option(field: Field, text: str) -> str:
    values = [option.value for option in field.options]
    for likeness in (str.strip, name_key):
        if found := next((value for value in values if likeness(value) == likeness(text)), None):
            return found
    raise _bad(field, f"does not offer “{text}”. {suggestion(text, values, otherwise='Choose from its list.')}")


def _bad(field: Field, why: str) -> Refusal:
    return Refusal("bad_value", f"{field.label} {why}")
