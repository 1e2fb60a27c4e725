"""The form for a new one-day event."""

from datetime import time
from typing import Any

from django import forms
from msgspec.structs import asdict

from campaign.event_day.forms import lines_from
from campaign.founding.starts import Start
from campaign.models import NAME_LENGTH
from campaign.settings import fields
from campaign.timetables import check_timetable
from rules_core.campaign.event_day import Timetable, TimetableSet
from rules_core.campaign.events import LAST_ROUND, MOST, OrganiserEvent
from rules_core.campaign.settings import LONGEST_ROUND, MOST_TABLES
from rules_core.campaign.settings_changes import changed
from rules_core.documents import Json
from rules_core.registry import rulesets

USUAL_START = time(9)
SHORT = ("day", "opens", "rounds", "round_minutes", "limit", "floor", "tables")


def _figure(label: str, most: int) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=1, max_value=most, required=False)


class NewEventForm(forms.Form):
    """All but the name can be left as it is."""

    name = forms.CharField(label="Event name", max_length=NAME_LENGTH)
    ruleset = forms.ChoiceField(label="Game", choices=lambda: [(game.id, game.name) for game in rulesets()])
    day, opens = fields.day("Day"), fields.time_of_day("Check-in from")
    rounds, round_minutes = _figure("Rounds", LAST_ROUND), _figure("Minutes each", LONGEST_ROUND)
    limit, floor = _figure("Points limit", MOST), _figure("Points floor", MOST)
    tables = _figure("Tables", MOST_TABLES)
    only_organises = fields.switch("I organise, and do not play")
    public = fields.PUBLIC

    def __init__(self, data: Any, *, start: Start) -> None:
        usual = {"opens": USUAL_START, "limit": start.settings.limit_in(1), "only_organises": True}
        super().__init__(data, initial=asdict(start.settings) | usual)
        self.start = start
        if start.earlier:
            del self.fields["ruleset"]

    def main_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name in ("name", "ruleset")]

    def short_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in SHORT]

    def folded_fields(self) -> list[forms.BoundField]:
        return [self["only_organises"], self["public"]]

    def clean_floor(self) -> int | None:
        floor: int | None = self.cleaned_data["floor"]
        if floor and floor > (self.cleaned_data.get("limit") or MOST):
            raise forms.ValidationError("That is above the limit, so no list could pass. Lower it, or leave it empty.")
        return floor

    def changes(self) -> Json:
        """To the settings of its start."""
        typed = self.cleaned_data
        answers = {name: typed[name] for name in ("rounds", "round_minutes", "floor", "tables")}
        if typed["limit"] == self.initial["limit"]:  # An earlier event's may have differed by round.
            return answers
        return answers | {"limits": [typed["limit"]] if typed["limit"] else []}

    def further_events(self) -> list[OrganiserEvent]:
        day, opens = self.cleaned_data["day"], self.cleaned_data["opens"]
        lines = lines_from(opens, changed(self.start.settings, self.changes())) if opens else ()
        check_timetable(timetable := Timetable(str(day or ""), lines))
        return [TimetableSet(timetable)] if day or lines else []
