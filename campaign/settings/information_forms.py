"""The sections of the settings that fill the information page."""

from typing import Any

from django import forms
from django.utils.dateformat import format as format_date
from msgspec.structs import asdict

from campaign.information.services import Writing, set_dates, write_information, writing_of
from campaign.round_dates import date_of, rounds_in_sight
from campaign.settings import fields
from campaign.settings.sections import Section
from rules_core.campaign.information import LONGEST_GAP, Dates


def _markdown(label: str, hint: str, rows: int) -> forms.CharField:
    return forms.CharField(label=label, help_text=hint, required=False, widget=forms.Textarea({"rows": rows}))


class InformationSection(Section):
    key, title = "information", "Information page"
    text = _markdown(
        "Story, venue and house rules", "In Markdown. Whoever has the invitation or may watch reads it.", 8
    )
    for_members = _markdown("For members only", "Such as telephone numbers. Whatever you remove is erased.", 3)

    def current(self) -> dict[str, Any]:
        return asdict(writing_of(self.actor.campaign))

    def summary(self) -> str:
        return "Written" if any(self.initial.values()) else "Empty"

    def save(self) -> None:
        write_information(actor=self.actor, writing=Writing(**self.cleaned_data))


class DatesSection(Section):
    key, title, layout = "dates", "Dates", "campaign/settings/dates.html"
    start = fields.day("Round 1")
    every = forms.IntegerField(
        label="Days apart", min_value=1, max_value=LONGEST_GAP, required=False, help_text="7 is weekly."
    )

    def __init__(self, data: Any, **context: Any) -> None:
        super().__init__(data, **context)
        in_sight = rounds_in_sight(self.season.schedule.round, self.settings.rounds)
        self.later = {number: f"round_{number}" for number in in_sight if number > 1}
        for number, name in self.later.items():
            now = date_of(self.season.dates, number)
            self.fields[name] = fields.day(f"Round {number}", f"Now {format_date(now, 'D j M')}." if now else "")

    def current(self) -> dict[str, Any]:
        dates = self.season.dates
        moved = {f"round_{number}": day for number, day in dates.moved.items()}
        return moved | {"start": date_of(dates, 1), "every": dates.every}

    def round_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.later.values()]

    def summary(self) -> str:
        dates = self.season.dates
        if not (start := date_of(dates, 1)):
            return "Set by round" if dates.moved else "None"
        return f"{'Weekly from' if dates.every == 7 else 'From'} {format_date(start, 'j M Y')}"

    def save(self) -> None:
        typed = self.cleaned_data
        moved = self.season.dates.moved | {number: typed[name] for number, name in self.later.items()}
        days = {number: str(day) for number, day in (moved | {1: typed["start"]}).items() if day}
        set_dates(actor=self.actor, dates=Dates(start=days.pop(1, None), every=typed["every"], moved=days))
