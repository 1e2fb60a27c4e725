"""Panels whose controls know their own effect, and carrying out an edit on them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rules_core.documents import Json
from rules_core.force_rules.edits import Pressed, read_edit
from rules_core.forces import Panel
from rules_core.forms import Button, ButtonRole, Field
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
    role: ButtonRole = "other"
    points: int | None = None


Control = Setting | Action


@dataclass(frozen=True, kw_only=True)
class Section:
    """Its controls are made only when asked for, since they are nearly all the work of a layout."""

    part: Part
    title: str
    subtitle: str = ""
    summary: str = ""
    badge: str = ""
    kind: str = ""
    points: int | None
    controls: Callable[[], Iterable[Control]]
    shortcuts: Callable[[], Iterable[Action]] = tuple  # On offer even while it is closed.
    sections: Sequence["Section"] = ()
    only_a_heading: bool = False  # While it is empty, the force's own controls stand in for it.

    def layout(self) -> Panel:
        return self.panel(self.all_controls(), [section.layout() for section in self.sections])

    def outline(self, opened: Sequence[str | None]) -> Panel:
        shown = (section for section in self.sections if section.sections or not section.only_a_heading)
        panels = [section.outline(opened) for section in shown]
        if self.part.key in opened:
            return self.panel(self.all_controls(), panels)
        return replace(self.panel([*self.shortcuts()], panels), closed=True)

    def all_controls(self) -> list[Control]:
        return [*self.shortcuts(), *self.controls()]

    def panel(self, controls: Sequence[Control], panels: Sequence[Panel] = ()) -> Panel:
        key, actions = self.part.key, (control for control in controls if isinstance(control, Action))
        return Panel(
            key=key,
            title=self.title,
            subtitle=self.subtitle,
            summary=self.summary,
            badge=self.badge,
            kind=self.kind,
            unit=self.part.unit_id,
            points=self.points,
            faults=tuple(self.part.faults),
            warnings=tuple(self.part.warnings),
            fields=tuple(control.field for control in controls if isinstance(control, Setting)),
            buttons=tuple(Button(each.label, {"at": key, "do": each.verb}, each.role, each.points) for each in actions),
            panels=tuple(panels),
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
    key = document.get("at") if isinstance(document, dict) else None
    section = next((section for section in builder.walk() if section.part.key == key), None)
    controls = section.all_controls() if section else []
    edit = read_edit((section or builder).panel(controls), document)
    if isinstance(edit, Pressed):
        return next(each for each in controls if isinstance(each, Action) and each.verb == edit.verb).run()
    setting = next(each for each in controls if isinstance(each, Setting) and each.field is edit.field)
    return edit.summary if edit.idle else setting.change(edit.value)


def name_setting(unit: Titan | Banner, *, rare: bool = False) -> Setting:
    field = Field(name="name", label="Name", kind="text", value=unit.name, required=True, rare=rare, role="name")
    return stored(unit.listing, field, lambda name: f"Renamed {unit.name} to {name}")


def group_name_setting(group: Maniple | Lance, label: str) -> Setting:
    def summary(name: str | None) -> str:
        return f"Renamed {group.title} to {name}" if name else f"Removed the name of {group.title}"

    field = Field(name="name", label=label, kind="text", value=group.listing.name, rare=True, role="name")
    return stored(group.listing, field, summary)


def removal(group: Maniple | Lance, label: str, listings: list[Any]) -> Action:
    def remove() -> str:
        # The others get ids first. Without one a group is keyed by its number, so a later edit would reach the next.
        for number, listing in enumerate(listings, 1):
            listing.id = listing.id or str(number)
        listings[:] = [listing for listing in listings if listing is not group.listing]
        return f"Removed {group.title}"

    return Action("remove", label, remove, "remove")
