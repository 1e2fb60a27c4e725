"""A panel's fields and buttons, sorted by their roles into tiles, chips and pickers."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from urllib.parse import quote

import msgspec

from legions.odds.comparing import is_comparable
from rules_core.forces import Panel
from rules_core.forms import Button, Field, Option

SEARCHED_FROM = 12  # Options.
_ADDING_BUTTONS = ("add", "fill")
_ADDING_FIELDS = ("add", "hand")


@dataclass(frozen=True)
class ShownField:
    at: str
    field: Field
    unit: str | None = None

    @property
    def id(self) -> str:
        return element_id("field", self.at, self.field.name)

    @property
    def typed(self) -> bool:
        return self.field.kind in ("text", "number")

    @property
    def held(self) -> tuple[str, ...]:
        value = self.field.value
        return value if isinstance(value, tuple) else (as_text(value),)

    @property
    def text(self) -> str:
        return as_text(self.field.value)

    @property
    def options(self) -> list[Option]:
        """Own Titans come first. A value that is no longer on offer shows too, so that it can be taken off."""
        offered = {option.value for option in self.field.options}
        gone = [Option(value, value) for value in self.held if value and value not in offered]
        return sorted([*self.field.options, *gone], key=lambda option: (bool(option.value), not option.own))

    @property
    def chosen(self) -> list[Option]:
        return [option for option in self.options if option.value and option.value in self.held]

    @property
    def names_choice(self) -> bool:
        """Whether its chip says what is chosen. That of a unit's own identity would only repeat the row above it."""
        return self.field.role not in _ADDING_FIELDS and (self.unit is None or self.field.value != self.unit)

    @property
    def groups(self) -> list[tuple[str, list[Option]]]:
        return [(group, list(options)) for group, options in groupby(self.options, lambda option: option.group)]

    @property
    def searched(self) -> bool:
        return len(self.field.options) + len(self.field.barred) >= SEARCHED_FROM

    @property
    def spent(self) -> int:
        return sum(option.cost for option in self.chosen)

    @property
    def comparable(self) -> bool:
        return is_comparable(self.field)


@dataclass(frozen=True)
class ShownButton:
    button: Button

    @property
    def sends(self) -> str:
        return msgspec.json.encode(self.button.sends).decode()


@dataclass(frozen=True)
class Controls:
    tiles: list[ShownField]
    chips: list[ShownField]
    buttons: list[ShownButton]
    folded: list[ShownField]

    @property
    def pickers(self) -> list[ShownField]:
        return [each for each in (*self.tiles, *self.chips, *self.folded) if each.field.kind in ("choice", "several")]


def own_controls(panel: Panel, *, outermost: bool) -> Controls:
    """What shows while the panel is open."""
    adding = adding_controls(panel, outermost=outermost)
    fields = [each for each in _shown(panel, panel.fields) if each not in adding.chips]
    tiles = [each for each in fields if each.field.role == "weapon" and each.field.kind == "choice"]
    rest = [each for each in fields if each not in tiles]
    # A name is seldom changed, but it is the first thing that a new force needs.
    folded = [each for each in rest if each.field.rare or (each.field.role == "name" and not outermost)]
    buttons = [each for each in map(ShownButton, panel.buttons) if each not in adding.buttons]
    chips = sorted((each for each in rest if each not in folded), key=lambda each: not each.typed)
    return Controls(tiles, chips, buttons, folded)


def adding_controls(panel: Panel, *, outermost: bool) -> Controls:
    """What always shows after a heading's last unit, or at the end of the force."""
    fields = [field for field in panel.fields if outermost and field.role in _ADDING_FIELDS and not field.rare]
    buttons = [button for button in panel.buttons if not panel.unit and button.role in _ADDING_BUTTONS]
    return Controls([], _shown(panel, fields), [ShownButton(button) for button in buttons], [])


def element_id(*parts: str) -> str:
    return ":".join(quote(part, safe="") for part in parts)


def as_text(value: object) -> str:
    """A field's one value, as a form sends it."""
    return "" if value is None or value is False else "on" if value is True else str(value)


def _shown(panel: Panel, fields: Iterable[Field]) -> list[ShownField]:
    return [ShownField(panel.key, field, panel.unit) for field in fields]
