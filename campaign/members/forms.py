"""The forms about players: who they are, their side, their points and dropping out."""

from collections.abc import Sequence
from typing import Any

from django import forms

from campaign.journal import REASON_LENGTH
from campaign.models import NAME_LENGTH
from rules_core.campaign.events import MOST
from rules_core.names import listed


class SideForm(forms.Form):
    def __init__(self, *args: Any, sides: Sequence[str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if sides:
            choices = [*((side, side) for side in sides), ("", "None")]
            self.fields["side"] = forms.ChoiceField(choices=choices, required=False, widget=forms.RadioSelect)

    def side(self) -> str:
        return str(self.cleaned_data.get("side", ""))


class NamesForm(SideForm):
    names = forms.CharField(
        label="Players without an account",
        max_length=5000,
        help_text="One name a line. Each gets a link with which to claim the place later.",
        widget=forms.Textarea({"rows": 2}),
    )


class RenameForm(forms.Form):
    name = forms.CharField(
        max_length=NAME_LENGTH, help_text="Results stay. Use the new name in any sheet that you import."
    )


class OfferForm(forms.Form):
    secrets = forms.BooleanField(label="Pass on my stratagems and unrevealed secrets", required=False)


class DropOutForm(forms.Form):
    open_games = forms.ChoiceField(
        required=False,
        initial="forfeit",
        widget=forms.RadioSelect,
        choices=[
            ("forfeit", "Is forfeited to the opponent"),
            ("bye", "Becomes the opponent’s bye"),
            ("void", "Is void"),
            ("", "Waits to be played"),
        ],
    )

    def __init__(self, *args: Any, games: Sequence[str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["open_games"].label = f"{listed(games, 'and')}, not yet fought"


class AdjustmentForm(forms.Form):
    points = forms.IntegerField(min_value=-MOST, max_value=MOST, help_text="League points. Put a minus to take some.")
    reason = forms.CharField(max_length=REASON_LENGTH, help_text="Everyone can read it.")
