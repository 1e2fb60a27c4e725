"""The form with which an organiser adds a game that its players have agreed on."""

from typing import Any

from django import forms

from rules_core.campaign.fixtures.events import Paired
from rules_core.campaign.fixtures.wording import Names


class AgreedGameForm(forms.Form):
    def __init__(self, *args: Any, names: Names, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        choices: list[tuple[object, str]] = [("", "—"), *names.items()]
        for name, label in {"first": "Player", "second": "Opponent"}.items():
            self.fields[name] = forms.TypedChoiceField(label=label, choices=choices, coerce=int)
        self.fields["extra"] = forms.BooleanField(label="An extra game, on top of their pairings", required=False)

    def pairing(self, round_number: int) -> Paired:
        typed = self.cleaned_data
        return Paired(round_number, ((typed["first"],), (typed["second"],)), extra=typed["extra"])
