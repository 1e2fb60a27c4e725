"""One input of the card form: the text that it shows, and the value that its text means."""

import re
from dataclasses import dataclass, field
from typing import Any, Literal

from msgspec import inspect

from catalogues.card_form.shapes import choices_of, is_number
from rules_core.catalogue.cards import label_of
from rules_core.documents import LARGEST_NUMBER
from rules_core.names import listed

_NUMBER = re.compile(r"([+-]?\d{1,12}(?:\.\d{1,6})?)[+\"”″]?")  # Cards print 4+ and 12".


@dataclass
class FormNode:
    """A part of the form. A `group` holds named parts, a `line` sets its parts side by side, `rows` come and go."""

    widget: Literal["text", "number", "lines", "choice", "toggle", "group", "line", "rows", "grid"]
    name: str
    label: str
    hint: str = ""
    text: str = ""
    value: Any = None
    error: str = ""
    options: list[str] = field(default_factory=list)
    parts: list["FormNode"] = field(default_factory=list)
    can_add: bool = False
    unnamed: bool = False  # One of a line's values, which has no label worth showing.
    house: bool = False
    doubt: str = ""
    not_applied: str = ""  # Why the special rule of which it is a field has no effect.
    names_hook: bool = False

    @property
    def choices(self) -> list[tuple[str, str]]:
        return [(option, label_of(option)) for option in self.options]

    @property
    def compact(self) -> bool:
        """As a row of a list, it needs no heading."""
        return self.widget not in ("group", "rows")

    @property
    def flawed(self) -> bool:
        return bool(self.not_applied) or any(part.flawed for part in self.parts)

    @property
    def faulty(self) -> bool:
        return bool(self.error) or any(part.faulty for part in self.parts)


def read_scalar(node: FormNode, shape: inspect.Type, *, optional: bool) -> None:
    text, choices = node.text.strip(), choices_of(shape)
    if isinstance(shape, inspect.BoolType) and not optional:
        node.widget, node.value = "toggle", text == "True"
        return
    if isinstance(shape, inspect.BoolType):
        choices = [True, False]
    node.widget = "choice" if choices else "number" if is_number(shape) else "text"
    node.options = [str(choice) for choice in choices]
    if not text and (optional or "" not in choices) and not isinstance(shape, inspect.StrType):
        node.error = "" if optional else "Fill this in."
    elif choices:
        node.value = dict(zip(node.options, choices, strict=True)).get(text)
        node.error = "" if text in node.options else f"Choose {listed(node.options)}."
    elif isinstance(shape, inspect.StrType):
        node.value = None if optional and not text else text
    elif is_number(shape) or _NUMBER.fullmatch(text):
        node.value = _number(node, text, shape)
    else:
        node.value = text


def read_series(node: FormNode, item: inspect.Type) -> None:
    """Numbers typed in a row, or words typed one a line."""
    if is_number(item):
        node.hint = f"{node.hint} Numbers in order, with commas between.".strip()
        node.value = [_number(node, word, item) for word in re.split(r"[,;/\s]+", node.text) if word]
    else:
        node.widget, node.hint = "lines", f"{node.hint} One a line.".strip()
        node.value = [line.strip() for line in node.text.splitlines() if line.strip()]


def _number(node: FormNode, text: str, shape: inspect.Type) -> int | float | None:
    found = _NUMBER.fullmatch(text.replace("−", "-").replace("–", "-"))
    if not found or ("." in found[1] and not isinstance(shape, inspect.FloatType)):
        node.error = f"“{text}” is not a whole number, such as 3."
        return None
    number = float(found[1]) if "." in found[1] else int(found[1])
    least, most = getattr(shape, "ge", None), getattr(shape, "le", None)
    if number < (least := -LARGEST_NUMBER if least is None else least):
        node.error = f"Use {least:,} or more."
    elif number > (most := LARGEST_NUMBER if most is None else most):
        node.error = f"Use {most:,} or less."
    return number
