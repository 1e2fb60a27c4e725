"""An edit is sound only if the builder offers it, so every game checks its edits against its own panels."""

from collections.abc import Collection
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rules_core.documents import Json, convert
from rules_core.field_values import read_value
from rules_core.force_rules.force_file import MAX_NAME
from rules_core.forces import Panel
from rules_core.forms import Field, Option
from rules_core.names import listed
from rules_core.refusal import Refusal

MAX_PROSE = 10_000
NONE = Option("", "None")


class _Edit(Struct, forbid_unknown_fields=True):
    at: str
    set: str | None = None
    do: str | None = None
    value: Any = None
    add: str | None = None
    remove: str | None = None


class Pressed(Struct, frozen=True):
    panel: Panel
    verb: str


class Changed(Struct, frozen=True):
    panel: Panel
    field: Field
    value: Any  # Of the field's kind. None clears it.

    @property
    def idle(self) -> bool:
        return bool(self.value == (None if self.field.value == "" else self.field.value))

    @property
    def summary(self) -> str:
        if self.idle:
            return f"{self.panel.title}: no change"
        shown = next((option.label for option in self.field.options if option.value == self.value), self.value)
        shown = ", ".join(shown) if isinstance(shown, tuple) else shown
        result = "cleared" if shown in (None, "") else f"set to {shown}"
        return f"{self.panel.title}: {self.field.label.lower()} {result}"


def with_none_choices(panel: Panel) -> Panel:
    """Offers “None” for each choice that has been made and may be left empty, so that it can be taken back."""
    fields = tuple(
        replace(field, options=(NONE, *field.options))
        if field.kind == "choice" and field.value and not field.required
        else field
        for field in panel.fields
    )
    return replace(panel, fields=fields, panels=tuple(map(with_none_choices, panel.panels)))


def read_edit(builder: Panel, document: Json, *, prose: Collection[str] = ()) -> Pressed | Changed:
    """What `document` does to `builder`. The fields named in `prose` take longer text than a name."""
    edit = convert(document, _Edit, "The edit")
    if (edit.set is None) == (edit.do is None):
        raise Refusal("bad_edit", "An edit either sets a field or presses a button. Give one of “set” and “do”.")
    panel = next((panel for panel in builder.walk() if panel.key == edit.at), None)
    if panel is None:
        raise Refusal("bad_edit", f"The force has no part “{edit.at}”; it may have been removed. Reload the force.")
    if edit.do is not None:
        verbs = [button.sends["do"] for button in panel.buttons]
        if edit.do not in verbs:
            raise _not_offered(panel, f"button “{edit.do}”", verbs)
        return Pressed(panel, edit.do)
    field = next((field for field in panel.fields if field.name == edit.set), None)
    if field is None:
        raise _not_offered(panel, f"field “{edit.set}”", [field.name for field in panel.fields])
    sent = _sent(field, edit, "value" in document)
    try:
        _refuse_barred(field, sent)
        return Changed(panel, field, _value(field, sent, MAX_PROSE if field.name in prose else MAX_NAME))
    except Refusal as refusal:
        raise Refusal("bad_value", refusal.message).at(panel.title) from None


def _sent(field: Field, edit: _Edit, has_value: bool) -> object:
    """The field's whole new value. An item is added to or removed from what the field holds now."""
    if edit.add is None and edit.remove is None:
        if not has_value:
            raise Refusal("bad_edit", f"The edit sets “{edit.set}” to nothing. Give a “value”, or null to clear it.")
        return edit.value
    if has_value or field.kind != "several":
        cure = "Give “add” or “remove” only for a field of several choices, and then no “value”."
        raise Refusal("bad_edit", f"The edit cannot change one item of “{field.label}”. {cure}")
    kept = [item for item in (field.value if isinstance(field.value, tuple) else ()) if item != edit.remove]
    return kept if edit.add is None or edit.add in kept else [*kept, edit.add]


def _refuse_barred(field: Field, sent: object) -> None:
    for option in field.barred:
        if option.value in (sent if isinstance(sent, list) else [sent]):
            raise Refusal("bad_value", f"“{field.label}” does not offer “{option.label}”. {option.why}")


def _value(field: Field, sent: object, longest: int) -> object:
    """The value as a force stores it: text on one line, and no number below 0."""
    value = read_value(field, sent)
    if field.kind == "several":
        return tuple(value) if isinstance(value, list) else ()
    if field.kind == "toggle":
        return bool(value)
    if isinstance(value, int) and value < 0:
        raise Refusal("bad_value", f"“{field.label}” cannot be {value}. Type a whole number, 0 or more.")
    if field.kind == "text" and isinstance(value, str):
        if len(value) > longest:
            raise Refusal("bad_value", f"“{field.label}” has {len(value)} characters. Shorten it to {longest}.")
        return " ".join(value.split())
    return value


def _not_offered(panel: Panel, what: str, offered: list[str]) -> Refusal:
    cure = f"Use {listed(offered)}." if offered else "Reload the force."
    return Refusal("bad_edit", f"{panel.title} has no {what}. {cure}")
