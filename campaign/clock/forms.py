"""The clock's section of the settings page, and its controls on the Round page."""

from django import forms

from campaign.clock.services import ClockChange
from campaign.settings.sections import Section
from rules_core.campaign.settings import LONGEST_ROUND
from rules_core.names import counted
from rules_core.refusal import Refusal


class ClockSection(Section):
    key, title = "clock", "Round clock"
    round_minutes = forms.IntegerField(
        label="Minutes in a round",
        help_text="Leave empty for no clock. One that has started keeps its time.",
        min_value=1,
        max_value=LONGEST_ROUND,
        required=False,
    )

    def summary(self) -> str:
        return counted(self.settings.round_minutes, "minute") if self.settings.round_minutes else "Off"


class ControlsForm(forms.Form):
    change = forms.ChoiceField(choices=[(each, each) for each in ("start", "pause", "resume", "add", "take", "reset")])
    minutes = forms.IntegerField(min_value=1, max_value=LONGEST_ROUND, required=False)
    round = forms.IntegerField()
    version = forms.IntegerField()

    def asked(self) -> ClockChange:
        if not self.is_valid():
            cause = f"Give whole minutes, from 1 to {LONGEST_ROUND:,}." if "minutes" in self.errors else "Try again."
            raise Refusal("bad_change", f"The clock was not changed. {cause}")
        typed = self.cleaned_data
        sign = {"add": 1, "take": -1}.get(typed["change"], 0)
        return ClockChange(
            change="extend" if sign else typed["change"],
            minutes=sign * (typed["minutes"] or 0),
            round=typed["round"],
            version=typed["version"],
        )
