"""The questions that a new campaign's form shares with the settings."""

import re
from typing import Any

from django import forms

from campaign.models import NAME_LENGTH
from rules_core.campaign.events import LAST_ROUND, MOST

VETERANS = {"welcome": "Welcome, with their experience", "fresh": "No: every crew starts at 0"}


class ListField(forms.CharField):
    """A short list, typed on one line."""

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, tuple) else value


class LimitsField(ListField):
    def clean(self, value: Any) -> list[int]:
        typed = re.sub(r"(?<!\d)(\d{1,2})[,.](\d{3})(?!\d)", r"\1\2", super().clean(value))  # 1,250 is one.
        figures = re.findall(r"[^\s,;/]+", typed)
        if wrong := [figure for figure in figures if not re.fullmatch(r"[1-9][0-9]{0,4}", figure)]:
            raise forms.ValidationError(f"“{wrong[0]}” is not a limit. Give whole numbers from 1 to {MOST:,}.")
        return [int(figure) for figure in figures]


class SidesField(ListField):
    def clean(self, value: Any) -> list[str]:
        names = (" ".join(name.split()) for name in re.split("[,;]", super().clean(value)))
        sides = list({name.casefold(): name for name in names if name}.values())
        if len(sides) > 8 or any(len(side) > 40 for side in sides):
            raise forms.ValidationError("Give at most 8 sides of up to 40 characters, with commas between them.")
        return sides


def switch(label: str, hint: str = "") -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=hint, required=False)


def day(label: str, hint: str = "") -> forms.DateField:
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    return forms.DateField(label=label, help_text=hint, required=False, widget=widget)


def time_of_day(label: str, hint: str = "") -> forms.TimeField:
    widget = forms.TimeInput({"type": "time"}, format="%H:%M")
    return forms.TimeField(label=label, help_text=hint, required=False, widget=widget)


NAME = forms.CharField(label="Campaign name", max_length=NAME_LENGTH)
PUBLIC = switch("Public: anyone with the link can watch")
ROUNDS = forms.IntegerField(min_value=1, max_value=LAST_ROUND, required=False, help_text="Leave empty for no set end.")
LIMITS = LimitsField(
    label="Points limit",
    max_length=5000,
    required=False,
    help_text="One figure, or one a round, as in 1250, 1500, 1750. The last holds for later rounds.",
)
SIDES = SidesField(max_length=1000, required=False, help_text="As in Loyalists, Traitors.")
VETERAN_CREWS = forms.ChoiceField(label="Veterans", choices=list(VETERANS.items()), required=False)
