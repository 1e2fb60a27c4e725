"""The form with which an organiser adds a game that its players have agreed on."""

from typing import Any

from django import forms

from rules_core.campaign.fixtures.events import Paired
from rules_core.campaign.fixtures.wording import Names


class AgreedGameForm(forms.Form):
    def __init__(self, *args: Any, names: Names, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        choices: list[tuple[object, str]] = [("", "—"), *names.items()]
        labels = {
            "first": "Player",
            "second": "Opponent",
            "first_ally": "Player’s ally, if any",
            "second_ally": "Opponent’s ally, if any",
        }
        for name, label in labels.items():
            self.fields[name] = forms.TypedChoiceField(
                label=label, choices=choices, coerce=int, required="ally" not in name
            )
        self.fields["extra"] = forms.BooleanField(label="An extra game, on top of their pairings", required=False)

    def pairing(self, round_number: int) -> Paired:
        typed = self.cleaned_data
        first, second = (tuple(filter(None, (typed[team], typed[f"{team}_ally"]))) for team in ("first", "second"))
        return Paired(round_number, (first, second), extra=typed["extra"])
