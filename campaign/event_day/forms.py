"""The settings for the day, and the two scores of a game."""

import re
from datetime import time
from typing import Any

from django import forms
from django.utils.dateformat import format as format_date

from campaign.actions import act_on
from campaign.results.services import MOST_POINTS
from campaign.settings import fields
from campaign.settings.sections import Section
from campaign.timetables import day_of
from rules_core.campaign.event_day import (
    LONGEST_LINE,
    MOST_LINES,
    TimedLine,
    Timetable,
    TimetableSet,
    suggested_lines,
)
from rules_core.campaign.settings import Settings
from rules_core.names import counted

_LINE = re.compile(r"([01]?[0-9]|2[0-3])[:.]([0-5][0-9]) ?([ap]m\b)?[ :-]*(.*)", re.IGNORECASE)


def lines_from(start: time, settings: Settings) -> tuple[TimedLine, ...]:
    return suggested_lines(start.hour * 60 + start.minute, settings)


def _read(written: str) -> TimedLine:
    found = _LINE.fullmatch(written)
    if not found or not 0 < len(found[4]) <= LONGEST_LINE:
        cure = f"Write a time and up to {LONGEST_LINE} characters, as in 13:30 Round 2."
        raise forms.ValidationError(f"“{written[:LONGEST_LINE]}” is not a line of the schedule. {cure}")
    hour = int(found[1]) % 12 + 12 * (found[3].lower() == "pm") if found[3] else int(found[1])
    return TimedLine(f"{hour:02}:{found[2]}", found[4])


class TimetableSection(Section):
    key, title = "schedule", "Schedule for one day"
    day = fields.day("Day")
    lines = forms.CharField(
        label="Times",
        help_text="One a line, as in 13:30 Round 2.",
        max_length=5000,
        required=False,
        widget=forms.Textarea({"rows": 7}),
    )
    start = fields.time_of_day("Or suggest them, from check-in at", "This replaces the times above.")

    def current(self) -> dict[str, Any]:
        timetable = self.season.timetable
        return {"day": day_of(timetable), "lines": "\n".join(f"{line.time} {line.what}" for line in timetable.lines)}

    def clean_lines(self) -> tuple[TimedLine, ...]:
        written = [" ".join(line.split()) for line in self.cleaned_data["lines"].splitlines() if line.strip()]
        if len(written) > MOST_LINES:
            raise forms.ValidationError(f"That is {len(written)} lines. Keep it to {MOST_LINES}.")
        return tuple(sorted(map(_read, written), key=lambda line: line.time))

    def summary(self) -> str:
        day, lines = self.initial["day"], self.season.timetable.lines
        return format_date(day, "j M Y") if day else counted(len(lines), "line") if lines else "None"

    def save(self) -> None:
        typed = self.cleaned_data
        lines = lines_from(typed["start"], self.settings) if typed["start"] else typed["lines"]
        timetable = Timetable(str(typed["day"] or ""), lines)
        act_on(actor=self.actor, compose=lambda now: [] if now.timetable == timetable else [TimetableSet(timetable)])


class EventDaySection(Section):
    key, title = "day", "On the day"
    one_day = fields.switch("Run it as a one-day event", "Your Round page then pairs and scores with no previews.")
    check_in = fields.switch("Check-in", "Only players who have checked in are paired.")
    crews_progress = fields.switch("Crews gain experience and can be lost", "It applies to games from now on.")

    def summary(self) -> str:
        kind = "One-day event" if self.settings.one_day else "Campaign"
        return f"{kind} · check-in" if self.settings.check_in else kind


def _score() -> forms.IntegerField:
    wrong = f"Give both scores, as whole numbers up to {MOST_POINTS:,}."
    causes = dict.fromkeys(("required", "invalid", "min_value", "max_value"), wrong)
    return forms.IntegerField(min_value=-MOST_POINTS, max_value=MOST_POINTS, error_messages=causes)


class ScoresForm(forms.Form):
    """One game's. Its prefix is the pairing's id."""

    first, second = _score(), _score()
    version = forms.IntegerField(min_value=0)
