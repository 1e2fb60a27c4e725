"""A form's fields, sorted by how the page draws them. `battles/table/screens/controls.html` does that."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from battles.forms import modifiers
from battles.forms.drafts import fields_now
from rules_core.forms import Field, Option

MOST_CHIPS = 12  # A plain choice with more options is a list.


class Choice(NamedTuple):
    """A field as chips: each option, with whether it is picked. A toggle is its own one option."""

    field: Field
    options: list[tuple[Option, bool]]

    @property
    def picked(self) -> str:
        return ", ".join(option.label for option, picked in self.options if picked and option.value)


class Controls(NamedTuple):
    target: Choice | None  # The unit that the glance rows pick.
    chips: list[Choice]
    plain: list[Choice]  # Under their labels. One with no options is an ordinary input.
    folded: list[Choice]
    buttons: Field | None

    @property
    def folded_in_use(self) -> bool:
        held = (choice.field for choice in self.folded if choice.field.name != modifiers.ROLL)
        return any(field.value and field.control != "chips" for field in held)


def controls_of(fields: Sequence[Field]) -> Controls:
    target, buttons = None, None
    chips: list[Choice] = []
    plain: list[Choice] = []
    folded: list[Choice] = []
    for field in fields_now(fields, None):
        choice = _choice(field)
        if field.control == "buttons":
            buttons = field
        elif field.control == "unit" and target is None and not field.rare:
            target = choice
        elif (field.rare and not (field.value and field.control != "input")) or field.name in modifiers.NAMES:
            folded.append(choice)
        elif field.control == "input" or not choice.options:
            plain.append(choice)
        elif field.control != "chips":
            chips.append(Choice(replace(field, control="menu"), choice.options))
        else:
            hidden = [each for each in choice.options if each[0].rare and not each[1]]
            chips.append(Choice(field, [each for each in choice.options if each not in hidden]))
            folded += [Choice(field, hidden)] if hidden else []
    return Controls(target, chips, plain, folded, buttons)


def _choice(field: Field) -> Choice:
    if field.kind == "toggle":
        return Choice(field, [(Option("on", field.label, field.hint), bool(field.value))])
    if field.kind == "choice" and field.control == "input" and len(field.options) > MOST_CHIPS:
        return Choice(field, [])
    options = field.options
    # A radio button cannot be unticked, so a choice that may stay empty needs an option that says so.
    if field.kind == "choice" and not field.required and all(option.value for option in options):
        may_be_empty = field.value in (None, "") or field.control == "menu" or field.rare
        options = (Option("", "None"), *options) if may_be_empty else options
    held = field.value if isinstance(field.value, tuple) else ("" if field.value is None else str(field.value),)
    return Choice(field, [(option, option.value in held) for option in options])
