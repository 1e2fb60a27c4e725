"""An organiser's forms: the categories of the vote, and an award given by hand."""

from collections.abc import Mapping, Sequence

from django import forms
from django.http import QueryDict

from rules_core.campaign.awards.events import MOST_CATEGORIES, NAME_LENGTH, USUAL_CATEGORIES, VoteCategory


class CategoriesForm(forms.Form):
    kept = forms.MultipleChoiceField(label="Vote for", required=False, widget=forms.CheckboxSelectMultiple)
    further = forms.CharField(
        label="Further categories",
        help_text="One a line, such as Best conversion.",
        required=False,
        max_length=(NAME_LENGTH + 2) * MOST_CATEGORIES,
        widget=forms.Textarea(attrs={"rows": 2}),
    )

    def __init__(self, data: QueryDict | None, *, current: Sequence[VoteCategory]) -> None:
        super().__init__(data, initial={"kept": [each.name for each in current or USUAL_CATEGORIES]})
        self.offered = {each.name: each for each in (*USUAL_CATEGORIES, *current)}
        self.fields["kept"].choices = [(name, name) for name in self.offered]  # type: ignore[attr-defined]

    def categories(self) -> list[VoteCategory]:
        further = (line.strip() for line in self.cleaned_data["further"].splitlines())
        return [*(self.offered[name] for name in self.cleaned_data["kept"]), *map(VoteCategory, filter(None, further))]


class AwardForm(forms.Form):
    name = forms.CharField(
        label="Award", max_length=NAME_LENGTH, help_text="Use a voted award’s name to settle its tie."
    )
    members = forms.TypedMultipleChoiceField(
        label="To", coerce=int, widget=forms.CheckboxSelectMultiple, error_messages={"required": "Choose who wins it."}
    )

    def __init__(self, data: QueryDict | None, *, names: Mapping[int, str]) -> None:
        super().__init__(data)
        self.fields["members"].choices = list(names.items())  # type: ignore[attr-defined]
