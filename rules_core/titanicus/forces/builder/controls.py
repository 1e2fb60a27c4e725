"""Panels whose controls know their own effect, and carrying out an edit on them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec import Struct

from rules_core.documents import Json
from rules_core.force_rules.edits import Pressed, read_edit
from rules_core.forces import Panel
from rules_core.forms import Button, Field
from rules_core.titanicus.forces.battlegroup import Banner, Lance, Maniple, Part, Titan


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


def stored(listing: Struct, field: Field, summary: Callable[[Any], str]) -> Setting:
    """A setting that only puts its value in the listing, under the field's name. `summary` words the change."""

    def change(value: object) -> str:
        words = summary(value)  # First, since they may give the old name.
        setattr(listing, field.name, value)
        return words

    return Setting(field, change)


def carry_out(builder: Section, document: Json) -> str:
    """Makes the edit to the force's file that `builder` was laid out from, and sums it up."""
    edit = read_edit(builder.panel(), document)
    section = next(section for section in builder.walk() if section.part.key == edit.panel.key)
    if isinstance(edit, Pressed):
        return next(action for action in section.actions if action.verb == edit.verb).run()
    setting = next(setting for setting in section.settings if setting.field is edit.field)
    return edit.summary if edit.idle else setting.change(edit.value)


def name_setting(unit: Titan | Banner, *, rare: bool = False) -> Setting:
    field = Field(name="name", label="Name", kind="text", value=unit.name, required=True, rare=rare)
    return stored(unit.listing, field, lambda name: f"Renamed {unit.name} to {name}")


def group_name_setting(group: Maniple | Lance, label: str) -> Setting:
    def summary(name: str | None) -> str:
        return f"Renamed {group.title} to {name}" if name else f"Removed the name of {group.title}"

    field = Field(name="name", label=label, kind="text", value=group.listing.name, rare=True)
    return stored(group.listing, field, summary)


def remove_group(group: Maniple | Lance, listings: list[Any]) -> str:
    """The others get ids first. Without one a group is keyed by its number, so a repeated tap would reach the next."""
    for number, listing in enumerate(listings, 1):
        listing.id = listing.id or str(number)
    listings[:] = [listing for listing in listings if listing is not group.listing]
    return f"Removed {group.title}"
