"""Panels whose controls know their own effect, and carrying out an edit on them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from rules_core.documents import Json
from rules_core.force_rules.edits import Pressed, read_edit
from rules_core.forces import Panel
from rules_core.forms import Button, Field
from rules_core.titanicus.forces.battlegroup import Part


@dataclass(frozen=True)
class Setting:
    field: Field
    change: Callable[[Any], str]  # Takes a value of the field's kind, changes the file and says what it did.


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
    """Makes the edit to the force's file that `builder` was laid out from, and sums it up."""
    edit = read_edit(builder.panel(), document)
    section = next(section for section in builder.walk() if section.part.key == edit.panel.key)
    if isinstance(edit, Pressed):
        return next(action for action in section.actions if action.verb == edit.verb).run()
    setting = next(setting for setting in section.settings if setting.field is edit.field)
    return edit.summary if edit.idle else setting.change(edit.value)
