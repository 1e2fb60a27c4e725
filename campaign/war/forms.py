"""The organiser's form for a chapter."""

from typing import Any

from django import forms

from rules_core.campaign.events import LAST_ROUND
from rules_core.campaign.story_chapters import HEAVIEST, NAME_LENGTH


class ChapterForm(forms.Form):
    name = forms.CharField(max_length=NAME_LENGTH)
    first_round = forms.IntegerField(
        label="Begins with round", min_value=1, max_value=LAST_ROUND, help_text="It lasts until the next one begins."
    )
    weight = forms.IntegerField(
        min_value=1, max_value=HEAVIEST, initial=1, help_text="How many times its battles count. A finale might be 2."
    )
    briefing = forms.CharField(
        widget=forms.Textarea({"rows": 8}),
        required=False,
        help_text="Markdown. Only organisers can read it until the chapter begins. Everyone sees the name at once.",
    )

    def __init__(self, data: Any, *, at_war: bool, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        if not at_war:
            del self.fields["weight"]

    def draft(self) -> dict[str, Any]:
        return {"weight": 1} | self.cleaned_data
