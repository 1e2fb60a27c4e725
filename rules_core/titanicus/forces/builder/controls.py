"""Panels whose controls know their own effect, and carrying out an edit on them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec import Struct

from rules_core.documents import Json, convert
from rules_core.forces import Panel
from rules_core.forms import Button, Field
from rules_core.names import listed
from rules_core.refusal import Refusal
from rules_core.titanicus.forces.battlegroup import Part
from rules_core.titanicus.forces.builder.values import read_value


class Edit(Struct, forbid_unknown_fields=True):
    at: str
    set: str | None = None
    do: str | None = None
    value: Any = None


@dataclass(frozen=True)
class Setting:
    field: Field
    change: Callable[[Any], str]  # Takes a value of the field's kind, changes the sheet and says what it did.


@dataclass(frozen=True)
class Action:
    verb: str
    label: str
    run: Callable[[], str]


@dataclass(frozen=True, kw_only=True)
class Section:
    part: Part
    title: str
    subtitle: str = ""
    points: int | None
    settings: Sequence[Setting] = ()
    actions: Sequence[Action] = ()
    sections: Sequence["Section"] = ()

    def panel(self) -> Panel:
        return Panel(
            key=self.part.key,
            title=self.title,
            subtitle=self.subtitle,
            unit=self.part.unit_id,
            points=self.points,
            faults=tuple(self.part.faults),
            warnings=tuple(self.part.warnings),
            fields=tuple(setting.field for setting in self.settings),
            buttons=tuple(Button(action.label, {"at": self.part.key, "do": action.verb}) for action in self.actions),
            panels=tuple(section.panel() for section in self.sections),
        )

    def walk(self) -> Iterator["Section"]:
        yield self
        for section in self.sections:
            yield from section.walk()


def carry_out(builder: Section, document: Json) -> str:
    """Makes the edit to the sheet that `builder` was laid out from, and sums it up."""
    edit = convert(document, Edit, "The edit")
    if (edit.set is None) == (edit.do is None):
        raise Refusal("bad_edit", "An edit either sets a field or presses a button. Give one of “set” and “do”.")
    section = next((section for section in builder.walk() if section.part.key == edit.at), None)
    if section is None:
        raise Refusal("bad_edit", f"The force has no part “{edit.at}”; it may have been removed. Reload the force.")
    if edit.do is not None:
        actions = {action.verb: action for action in section.actions}
        if edit.do not in actions:
            raise _not_offered(section, f"button “{edit.do}”", list(actions))
        return actions[edit.do].run()
    settings = {setting.field.name: setting for setting in section.settings}
    if edit.set not in settings:
        raise _not_offered(section, f"field “{edit.set}”", list(settings))
    if "value" not in document:
        raise Refusal("bad_edit", f"The edit sets “{edit.set}” to nothing. Give a “value”, or null to clear it.")
    setting = settings[edit.set]
    try:
        value = read_value(setting.field, edit.value)
    except Refusal as refusal:
        raise refusal.at(section.title) from None
    return f"{section.title}: no change" if value == setting.field.value else setting.change(value)


def _not_offered(section: Section, what: str, offered: list[str]) -> Refusal:
    cure = f"Use {listed(offered)}." if offered else "Reload the force."
    return Refusal("bad_edit", f"{section.title} has no {what}. {cure}")
