"""The events behind the information page. Its dates only inform: an organiser still opens each round."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from rules_core.campaign.events import LAST_ROUND, Event, OrganiserEvent, Round, Story

LONGEST_GAP = 366
Day: TypeAlias = Annotated[str, Meta(pattern=r"^\d{4}-\d\d-\d\d$")]


class Dates(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Round 1 is on `start`. A later round is on its day in `moved`, or else `every` so many days after the last."""

    start: Day | None = None
    every: Annotated[int, Meta(ge=1, le=LONGEST_GAP)] | None = 7
    moved: Annotated[dict[Round, Day], Meta(max_length=LAST_ROUND)] = {}

    def fixed(self) -> dict[int, str]:
        """The rounds that have a day of their own."""
        return ({1: self.start} if self.start else {}) | self.moved


class DatesSet(OrganiserEvent, frozen=True, tag="dates-set"):
    """Replaces all of the rounds' dates."""

    dates: Dates

    def words(self, story: Story) -> str:
        return "The dates were changed."


class InformationWritten(Event, frozen=True, tag="information-written"):
    """The words are erasable texts beside it, and replace those written before."""

    CANNOT_UNDO = "The earlier information was erased when it was replaced. Edit the information page instead."

    def words(self, story: Story) -> str:
        return "The information page was edited."


KINDS = (DatesSet, InformationWritten)
