"""The schedule by the calendar and the clock, which the rules do not have."""

from datetime import date

from campaign.days import now_for
from campaign.models import Member
from campaign.round_dates import check_dates, date_of
from rules_core.campaign.event_day import CheckedIn, TimedLine, Timetable, TimetableSet
from rules_core.campaign.events import Event
from rules_core.campaign.information import Dates
from rules_core.refusal import Refusal


def day_of(timetable: Timetable) -> date | None:
    return date_of(Dates(start=timetable.day or None), 1)


def is_still_to_come(timetable: Timetable, reader: Member | None) -> bool:
    return timetable.day > now_for(reader).date().isoformat()


def next_line(timetable: Timetable, reader: Member | None) -> TimedLine | None:
    """Only on the day itself, when the reader is taken to be at the venue."""
    now = now_for(reader)
    coming = (line for line in timetable.lines if line.time >= f"{now:%H:%M}")
    return min(coming, key=lambda line: line.time, default=None) if day_of(timetable) == now.date() else None


def check_timing(event: Event, timetable: Timetable, actor: Member) -> None:
    """A player who checked in from home, weeks ahead, would be paired whether they came or not."""
    if isinstance(event, TimetableSet):
        check_timetable(event.timetable)
    if isinstance(event, CheckedIn) and event.here and not actor.organiser and is_still_to_come(timetable, actor):
        raise Refusal("too_early", f"Check-in opens on the day, {timetable.day}.")


def check_timetable(timetable: Timetable) -> None:
    check_dates(Dates(start=timetable.day or None))
