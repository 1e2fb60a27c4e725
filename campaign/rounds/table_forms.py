"""The forms about tables and clubs: their settings, a player's own, and moving a game."""

from django import forms

from campaign.settings import fields
from campaign.settings.sections import Section
from rules_core.campaign.fixtures.table_events import LONGEST_CLUB
from rules_core.campaign.settings import MOST_TABLES
from rules_core.names import counted


class TablesSection(Section):
    key, title = "tables", "Tables and clubs"
    tables = forms.IntegerField(
        help_text="Each game gets one, with as few repeats as possible. Leave empty for none.",
        min_value=1,
        max_value=MOST_TABLES,
        required=False,
    )
    clubs_apart = fields.switch(
        "Draw round 1, keeping club-mates apart", "For Swiss pairing. Players name their club as they join."
    )

    def summary(self) -> str:
        tables, apart = self.settings.tables, self.settings.clubs_apart
        parts = (counted(tables, "table") if tables else "", "Clubs apart" if apart else "")
        return " · ".join(filter(None, parts)) or "Off"


class MoveForm(forms.Form):
    table = forms.IntegerField(min_value=1, max_value=MOST_TABLES)


class FixedTableForm(forms.Form):
    table = forms.IntegerField(
        label="Always on table",
        help_text="From their next pairing. Leave empty for any.",
        min_value=1,
        max_value=MOST_TABLES,
        required=False,
    )


class ClubForm(forms.Form):
    club = forms.CharField(
        max_length=LONGEST_CLUB,
        required=False,
        help_text="Club-mates are kept apart in round 1.",
        widget=forms.TextInput({"list": "clubs"}),
    )
