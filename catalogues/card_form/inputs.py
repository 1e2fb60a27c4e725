"""One input of the card form: the text that it shows, and the value that its text means."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from msgspec import inspect

from catalogues.card_form.shapes import choices_of, is_number
from rules_core.catalogue.cards import label_of
from rules_core.documents import LARGEST_NUMBER
from rules_core.names import listed, name_key

_NUMBER = re.compile(r"([+-]?\d{1,12}(?:\.\d{1,6})?)[+\"”″]?")  # Cards print 4+ and 12".


@dataclass
class FormNode:
    """A part of the form. A `group` holds named parts, a `line` sets its parts side by side, `rows` come and go."""

    widget: Literal["text", "number", "lines", "choice", "toggle", "ticks", "group", "line", "rows", "grid"]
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
    words: Mapping[str, str] = field(default_factory=dict)  # For some of its options, which then come first.
    empty: str = ""  # What it means to pick none of them.
    noun: str = ""  # For a group, or for one of its rows.
    single: bool = False  # It has one row at most.
    does: str = ""  # What it comes to, in a sentence.
    folds: bool = False  # A row that shows only that sentence until it is opened.
    open: bool = False
    rare: bool = False
    used: bool = False

    @property
    def choices(self) -> list[tuple[str, str]]:
        options = dict.fromkeys((*(option for option in self.words if option in self.options), *self.options))
        return [(option, self.words.get(option) or label_of(option)) for option in options]

    @property
    def usual(self) -> list["FormNode"]:
        return [part for part in self.parts if not part.rare]

    @property
    def rarities(self) -> list["FormNode"]:
        return [part for part in self.parts if part.rare]

    @property
    def rarities_used(self) -> list[str]:
        return [part.label for part in self.rarities if part.used]

    @property
    def rarities_open(self) -> bool:
        return any(part.open or part.faulty or part.flawed for part in self.rarities)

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
        node.value = None if optional and not text else _words(node, text, shape)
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


def _words(node: FormNode, text: str, shape: inspect.StrType) -> str:
    """A field that takes only a key, such as `left-leg`, also takes it as people write it."""
    if shape.pattern and not re.search(shape.pattern, text):
        spellings = (text.lower(), "-".join(map(name_key, re.findall(r"[^\W_]+", text))))
        text = next((each for each in spellings if re.search(shape.pattern, each)), text)
    if not text and (shape.min_length or (shape.pattern and not re.search(shape.pattern, ""))):
        node.error = "Fill this in."
    elif shape.max_length and len(text) > shape.max_length:
        node.error = f"Use at most {shape.max_length:,} characters."
    elif shape.pattern and not re.search(shape.pattern, text):
        node.error = "Use a short name of letters a to z and digits, starting with a letter."
    return text


def check_length(node: FormNode, shape: inspect.Type) -> None:
    """For a list."""
    least, most = getattr(shape, "min_length", None), getattr(shape, "max_length", None)
    if least and len(node.value) < least:
        node.error = node.error or f"Give at least {least}."
    elif most and len(node.value) > most:
        node.error = node.error or f"Give at most {most}."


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
