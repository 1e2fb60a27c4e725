"""Between a game's `Panel` and the builder page: arranges it for drawing, and reads a changed field back.

A game's own words say what a control is for: a list labelled "Add …" makes a new part, and "Remove…" takes one away.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import dropwhile
from urllib.parse import quote

import msgspec
from django.http import QueryDict
from msgspec.structs import replace

from legions.forces.services import Stale
from rules_core.documents import Json
from rules_core.forces import Panel
from rules_core.forms import Button, Field
from rules_core.refusal import Refusal
from sitekit.fields import read_field, refilled

LETTERS_IN_A_CLOSED_LIST = 26  # On a 360 px phone.


@dataclass(frozen=True)
class Rejected:
    """A form that was refused, and why."""

    data: QueryDict
    message: str

    def names(self, panel: Panel, field: Field) -> bool:
        return (self.data.get("_at"), self.data.get("_set")) == (panel.key, field.name)


@dataclass(frozen=True)
class ShownField:
    field: Field
    error: str = ""

    @property
    def detail(self) -> str:
        """What the chosen option says of itself, such as a weapon's profile, which a closed list cuts short."""
        option = next((option for option in self.field.options if option.value == self.field.value), None)
        return option.detail if option and len(option.label + option.detail) > LETTERS_IN_A_CLOSED_LIST else ""

    @property
    def chosen(self) -> list[str]:
        """The labels of what is ticked, in a field of several choices."""
        labels = {option.value: option.label for option in self.field.options}
        return [labels.get(value, value) for value in self.field.value] if isinstance(self.field.value, tuple) else []

    @property
    def adds(self) -> bool:
        return self.field.kind == "choice" and self.field.label.startswith("Add ") and not self.field.rare


@dataclass(frozen=True)
class ShownButton:
    button: Button

    @property
    def sends(self) -> str:
        return msgspec.json.encode(self.button.sends).decode()

    @property
    def removes(self) -> bool:
        return self.button.label.startswith("Remove")


@dataclass(frozen=True)
class ShownPanel:
    """A panel, ready to draw.

    Its `adders` stand where a new part will appear: after the `filled` sections, and before the `vacant` headings
    that hold nothing yet.
    """

    panel: Panel
    id: str
    level: int
    inputs: list[ShownField]
    rare_inputs: list[ShownField]
    adders: list[ShownField]
    actions: list[ShownButton]
    filled: list["ShownPanel"]
    vacant: list["ShownPanel"]

    @property
    def is_card(self) -> bool:
        return not self.panel.panels and (self.level > 2 or self.panel.unit is not None)

    @property
    def is_vacant(self) -> bool:
        return not (self.is_card or self.panel.panels or self.panel.points)

    @property
    def rare_error(self) -> bool:
        return any(entry.error for entry in self.rare_inputs)

    @property
    def shows_error(self) -> bool:
        return any(entry.error for entry in (*self.inputs, *self.rare_inputs, *self.adders))

    def walk(self) -> Iterator["ShownPanel"]:
        yield self
        for section in (*self.filled, *self.vacant):
            yield from section.walk()


def arrange(panel: Panel, rejected: Rejected | None = None, level: int = 1) -> ShownPanel:
    inputs = [
        ShownField(refilled(field, rejected.data), rejected.message)
        if rejected and rejected.names(panel, field)
        else ShownField(field)
        for field in panel.fields
    ]
    sections = [arrange(inner, rejected, level + 1) for inner in panel.panels]
    filled = list(dropwhile(lambda section: section.is_vacant, reversed(sections)))[::-1]
    return ShownPanel(
        panel=panel,
        id=f"panel-{quote(panel.key, safe='')}",
        level=level,
        inputs=[entry for entry in inputs if not entry.field.rare and not entry.adds],
        rare_inputs=[entry for entry in inputs if entry.field.rare],
        # A required list prompts for a choice, where another offers "none".
        adders=[ShownField(replace(entry.field, required=True), entry.error) for entry in inputs if entry.adds],
        actions=[ShownButton(button) for button in panel.buttons],
        filled=filled,
        vacant=sections[len(filled) :],
    )


def field_edit(layout: Panel, data: QueryDict) -> Json:
    """The edit that a changed field asks for."""
    key, name = data.get("_at"), data.get("_set")
    fields = (field for part in arrange(layout).walk() if part.panel.key == key for field in part.panel.fields)
    field = next((field for field in fields if field.name == name), None)
    if field is None:
        raise Stale
    value = read_field(field, data)
    empty: dict[str, object] = {"toggle": False, "several": []}
    return {"at": key, "set": name, "value": empty.get(field.kind) if value is None else value}


def button_edit(text: str) -> Json:
    try:
        return msgspec.json.decode(text, type=Json)
    except (msgspec.DecodeError, RecursionError):
        raise Refusal("malformed", "That button could not be read. Reload the page and try again.") from None
