"""Each round's clock. It only tells the time: nothing else in a campaign depends on it.

The core reads no time itself. The site stamps each event, in milliseconds since 1970.
"""

from collections.abc import Mapping
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules_core.campaign.events import Event, Round, RoundOpened, Story
from rules_core.campaign.settings import LONGEST_ROUND
from rules_core.names import counted

MINUTE = 60_000
LAST_MOMENT = 10**14  # In the year 5138, so that it is always a date.

Change: TypeAlias = Literal["start", "pause", "resume", "extend", "reset"]
State: TypeAlias = Literal["ready", "running", "paused"]
Minutes: TypeAlias = Annotated[int, Meta(ge=-LONGEST_ROUND, le=LONGEST_ROUND)]


class ClockChanged(Event, frozen=True, tag="clock-changed"):
    """`minutes` is the round's length at a start, and what an extension adds or takes away."""

    CANNOT_UNDO = ""
    round: Round
    change: Change
    at: Annotated[int, Meta(ge=0, le=LAST_MOMENT)]
    minutes: Minutes = 0

    def words(self, story: Story) -> str:
        minutes = counted(abs(self.minutes), "minute")
        done = {
            "start": "was started",
            "pause": "was paused",
            "resume": "was resumed",
            "extend": f"was given {minutes} {'more' if self.minutes > 0 else 'less'}",
            "reset": "was reset",
        }
        return f"The clock of round {self.round} {done[self.change]}."


class Clock(Struct, frozen=True):
    state: State = "ready"
    left: int = 0  # At the moment `since`. Until the start, only what has been added to the round's length.
    since: int = 0
    version: int = 0  # The number of the last event that changed it.

    def left_at(self, now: int, round_minutes: int) -> int:
        if self.state == "ready":
            return max(0, self.left + round_minutes * MINUTE)
        return max(0, self.left - max(0, now - self.since)) if self.state == "running" else self.left

    def after(self, event: ClockChanged) -> "Clock":
        """This same clock if the event has nothing to do, as with a second pause."""
        added = event.minutes * MINUTE
        match event.change, self.state:
            case "start", "ready":
                return Clock("running", self.left_at(event.at, event.minutes), event.at)
            case ("start" | "resume", "paused"):
                return Clock("running", self.left, event.at)
            case "pause", "running":
                return Clock("paused", self.left_at(event.at, 0))
            case "extend", "ready":
                return Clock("ready", self.left + added)
            case "extend", _:  # Minutes given after time is up count from now.
                return Clock(self.state, max(0, self.left_at(event.at, 0) + added), event.at)
            case "reset", _ if self.state != "ready" or self.left:
                return Clock()
        return self


def clocks_after(clocks: Mapping[int, Clock], number: int, event: Event) -> Mapping[int, Clock]:
    """By round. One that is opened again, after being taken back, has a fresh clock."""
    if isinstance(event, RoundOpened) and event.round in clocks:
        return {**clocks, event.round: Clock(version=number)}
    if isinstance(event, ClockChanged):
        return {**clocks, event.round: replace(clocks.get(event.round, Clock()).after(event), version=number)}
    return clocks


KINDS = (ClockChanged,)
