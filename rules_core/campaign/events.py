"""What every event of a campaign's log has in common, and the events about the campaign as a whole.

To add an event, write its class in its feature's `events.py` and add it to `KINDS` at the end of that file. Then give
it an effect in the feature's `apply`, and any refusals in the feature's checks. The API accepts it at once, and History
shows it. A stored tag or field name never changes. Members appear by their number in the campaign, never by name.
"""

from collections.abc import Callable, Sequence
from typing import Annotated, ClassVar, Protocol, TypeAlias

from msgspec import Meta, Struct

MOST = 99_999  # The largest score, price or adjustment.
LAST_ROUND = 999
Amount: TypeAlias = Annotated[int, Meta(ge=-MOST, le=MOST)]
Round: TypeAlias = Annotated[int, Meta(ge=1, le=LAST_ROUND)]
Name: TypeAlias = Annotated[str, Meta(min_length=1, max_length=200)]
Day: TypeAlias = Annotated[str, Meta(pattern=r"^(\d{4}-\d\d-\d\d)?$")]  # Empty if it is not known.
Label: TypeAlias = Annotated[str, Meta(max_length=200)]


class Story(Protocol):
    """What an event can look up to put itself into words. `story.narrator.Narrator` explains each method."""

    def player(self, member: int | None) -> str: ...
    def account(self, user_id: int | None) -> str | None: ...
    def titan(self, member: int, unit: str) -> str: ...
    def fate(self, fate_id: str) -> str: ...
    def pairing(self, fixture_or_battle: int | str) -> str: ...
    def team(self, fixture_id: int, team: int) -> str: ...
    def is_challenger(self, fixture_id: int, member: int) -> bool: ...
    def event(self, number: int) -> "Event | None": ...
    def words(self, event: "Event", number: int | None = None) -> str: ...


class Event(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Written by the site alone, unless it is an `OrganiserEvent` or a `MemberEvent`."""

    # Raise it when the class gains a field or changes its meaning, so that an older release refuses to read it.
    VERSION: ClassVar[int] = 1
    # The refusal that an organiser gets for trying to undo it. It is empty if they may.
    CANNOT_UNDO: ClassVar[str] = "Event {number} is not something that a player or organiser said."

    @classmethod
    def tag(cls) -> str:
        """The name under which it is stored, and sent to the API."""
        return str(cls.__struct_config__.tag)

    def words(self, story: Story) -> str:
        """Its line in History."""
        raise NotImplementedError

    def reaches_back(self, is_counted: Callable[[int], bool]) -> bool:
        """Whether it changes what earlier events did, so that the whole log must be folded again.

        `is_counted` says, for a fixture's id, whether crews and armouries have met that game yet.
        """
        return False


class OrganiserEvent(Event, frozen=True):
    """An organiser may send it."""

    CANNOT_UNDO = ""


class MemberEvent(Event, frozen=True):
    """The member may send it, or an organiser for them."""

    CANNOT_UNDO = ""
    member: int


class Founded(Event, frozen=True, tag="founded"):
    ruleset: str

    def words(self, story: Story) -> str:
        return "The campaign was founded."


class CardsAdopted(Event, frozen=True, tag="cards-adopted"):
    """Pins the cards for battles started from now on. With no `catalogue`, they are shipped ones."""

    edition: str
    catalogue: str | None = None
    version: int | None = None

    def words(self, story: Story) -> str:
        return "The cards were set for battles from now on."


class RoundOpened(Event, frozen=True, tag="round-opened"):
    CANNOT_UNDO = ""
    round: Round

    def words(self, story: Story) -> str:
        return f"Round {self.round} opened."


class Finished(OrganiserEvent, frozen=True, tag="finished"):
    """The campaign is over. Results can still be corrected, and retracting this reopens it."""

    def words(self, story: Story) -> str:
        return "The campaign was declared over."


class Retracted(OrganiserEvent, frozen=True, tag="retracted"):
    """Undoes earlier events, by number. Retracting a retraction restores them."""

    events: Annotated[tuple[int, ...], Meta(min_length=1)]

    def words(self, story: Story) -> str:
        first, last = min(self.events), max(self.events)
        undone = story.event(first)
        if len(self.events) > 1 and isinstance(undone, RoundOpened):
            return f"Round {undone.round} was taken back, with its games."
        if len(self.events) > 1:
            return f"{len(self.events):,} events were undone, from {first} to {last}."
        if undone is None or isinstance(undone, Retracted):
            return f"What event {first} undid was restored."
        return f"Event {first} was undone: “{story.words(undone, first)}”"

    def reaches_back(self, is_counted: Callable[[int], bool]) -> bool:
        return True


def retracted_among(events: Sequence[Event]) -> set[int]:
    """The numbers of the events that have been undone, and not restored."""
    struck: set[int] = set()
    for number in range(len(events), 0, -1):
        event = events[number - 1]
        if isinstance(event, Retracted) and number not in struck:
            struck.update(event.events)
    return struck


KINDS = (Founded, CardsAdopted, RoundOpened, Finished, Retracted)
