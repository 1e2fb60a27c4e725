"""The schedule by the calendar and the clock, which the rules do not have."""

from datetime import date

from campaign.days import now_for
from campaign.models import Member
from rules_core.campaign.event_day import TimedLine, Timetable


def day_of(timetable: Timetable) -> date | None:
    return date.fromisoformat(timetable.day) if timetable.day else None


def is_still_to_come(timetable: Timetable, reader: Member | None) -> bool:
    return timetable.day > now_for(reader).date().isoformat()


def next_line(timetable: Timetable, reader: Member | None) -> TimedLine | None:
    """Only on the day itself, when the reader is taken to be at the venue."""
    now = now_for(reader)
    coming = (line for line in timetable.lines if line.time >= f"{now:%H:%M}")
    return min(coming, key=lambda line: line.time, default=None) if day_of(timetable) == now.date() else None
