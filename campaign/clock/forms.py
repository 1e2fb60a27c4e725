"""The clock's section of the settings page."""

from django import forms

from campaign.settings.sections import Section
from rules_core.campaign.settings import LONGEST_ROUND
from rules_core.names import counted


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
