"""Form fields that this app's forms share."""

from typing import Any, cast

from django import forms
from django.db.models import QuerySet

from catalogues.models import Catalogue

MOST_BUTTONS = 5


class ProseField(forms.CharField):
    """A browser counts a line break as one character, and then sends two."""

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class _FirstByDefault(forms.ChoiceField):
    """A post that leaves it out means the first choice, which is the one that the page showed."""

    def to_python(self, value: Any) -> Any:
        return super().to_python(value) or next((key for key, _ in cast(Any, self.choices)), "")


def choice_field(label: str, choices: list[tuple[str, str]]) -> forms.ChoiceField:
    """A question with only one answer is not asked, and one with a few takes one tap."""
    if len(choices) == 1:
        return forms.ChoiceField(choices=choices, initial=choices[0][0], disabled=True, widget=forms.HiddenInput)
    widget = forms.RadioSelect if len(choices) <= MOST_BUTTONS else forms.Select
    return _FirstByDefault(label=label, choices=choices, initial=choices[0][0], widget=widget)


def catalogue_field(offered: QuerySet[Catalogue]) -> forms.Field:
    """A player who follows no club's catalogue is not asked."""
    return forms.ModelChoiceField(
        offered,
        label="Cards and prices",
        empty_label="The shipped catalogue",
        required=False,
        widget=forms.Select if offered.exists() else forms.HiddenInput,
    )
