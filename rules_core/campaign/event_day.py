"""The day of an event: its timetable, and who has checked in."""

from typing import Annotated

from msgspec import Meta, Struct

from rules_core.campaign.events import Day, Event, MemberEvent, OrganiserEvent, Story
from rules_core.campaign.fixtures.events import Paired, Rearranged
from rules_core.campaign.fixtures.schedule import Schedule
from rules_core.campaign.members.players import Members
from rules_core.campaign.settings import Configured, Settings
from rules_core.refusal import Refusal

MOST_LINES, LONGEST_LINE = 40, 80
# House values.
USUAL_ROUNDS, USUAL_MINUTES = 3, 150
CHECK_IN, BREAK, LUNCH = 30, 15, 45  # In minutes.
NOON, MIDNIGHT = 12 * 60, 24 * 60


class TimedLine(Struct, frozen=True, forbid_unknown_fields=True):
    time: Annotated[str, Meta(pattern=r"^([01][0-9]|2[0-3]):[0-5][0-9]$", max_length=5)]  # By the venue's clock.
    what: Annotated[str, Meta(min_length=1, max_length=LONGEST_LINE)]


class Timetable(Struct, frozen=True, forbid_unknown_fields=True):
    """Pages call it the schedule. It only informs: an organiser still opens each round."""

    day: Day = ""
    lines: Annotated[tuple[TimedLine, ...], Meta(max_length=MOST_LINES)] = ()


def suggested_lines(start: int, settings: Settings) -> tuple[TimedLine, ...]:
    """`start` is when check-in opens, in minutes after midnight. Whatever would fall on the next day is left out."""
    rounds, round_minutes = settings.rounds or USUAL_ROUNDS, settings.round_minutes or USUAL_MINUTES
    planned, now, hungry = [(start, "Check-in")], start + CHECK_IN, start < NOON
    for number in range(1, rounds + 1):
        planned.append((now, f"Round {number}"))
        now += round_minutes
        if hungry and now >= NOON - BREAK and number < rounds:
            planned.append((now, "Lunch"))
            now, hungry = now + LUNCH, False
        else:
            now += BREAK
    planned.append((now, "Prizes"))
    return tuple(TimedLine(f"{at // 60:02}:{at % 60:02}", what) for at, what in planned[:MOST_LINES] if at < MIDNIGHT)


class TimetableSet(OrganiserEvent, frozen=True, tag="timetable-set"):
    """Replaces the whole timetable."""

    timetable: Timetable

    def words(self, story: Story) -> str:
        return "The schedule was changed."


class CheckedIn(MemberEvent, frozen=True, tag="checked-in"):
    """It holds for every round. With `here` false, it takes a check-in back."""

    here: bool = True

    def words(self, story: Story) -> str:
        return f"{story.player(self.member)} {'checked in' if self.here else 'is not here after all'}."


def check_check_in(event: Event, settings: Settings, schedule: Schedule) -> None:
    if not isinstance(event, CheckedIn):
        return
    if not settings.check_in:
        raise Refusal("no_check_in", "There is no check-in here. An organiser can switch it on in the settings.")
    if not event.here and event.member in schedule.paired_in(schedule.round):
        raise Refusal("already_paired", "That player is paired already. If they have left, drop them out.")


def note_check_in(event: Event, members: Members) -> None:
    """Whoever an organiser pairs is taken to be here, so switching check-in on unseats nobody."""
    match event:
        case Configured():
            members.must_check_in = event.settings.check_in
        case CheckedIn():
            members[event.member].checked_in = event.here
        case Paired(extra=False) | Rearranged():
            for member in event.teams[0] + event.teams[1]:
                members[member].checked_in = True


KINDS = (TimetableSet, CheckedIn)
