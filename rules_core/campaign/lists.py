"""The events that lock the players' lists and show them, and how those two stand."""

from typing import Annotated, NamedTuple

from msgspec import Meta

from rules_core.campaign.events import Event, OrganiserEvent, Story

LAST_MOMENT = 4_102_444_800  # The year 2100.


class ListLockSet(OrganiserEvent, frozen=True, tag="list-lock-set"):
    """From `at`, in Unix seconds, only an organiser can change a list. Null lifts the lock."""

    at: Annotated[int, Meta(ge=1, le=LAST_MOMENT)] | None = None

    def words(self, story: Story) -> str:
        return "The lock on lists was set." if self.at else "The lock on lists was lifted."


class ListsShown(OrganiserEvent, frozen=True, tag="lists-shown"):
    """Everyone may see the lists that `sealed_lists` kept from them. Retracting this seals them again."""

    def words(self, story: Story) -> str:
        return "The lists were shown."


class LockOverridden(Event, frozen=True, tag="lock-overridden"):
    member: int

    def words(self, story: Story) -> str:
        return f"An organiser changed {story.player(self.member)}’s list after the lock."


class Lists(NamedTuple):
    lock: int | None = None
    shown: bool = False

    def after(self, event: Event) -> "Lists":
        if isinstance(event, ListLockSet):
            return self._replace(lock=event.at)
        return self._replace(shown=True) if isinstance(event, ListsShown) else self

    def locked(self, now: float) -> bool:
        return self.lock is not None and self.lock <= now


KINDS = (ListLockSet, ListsShown, LockOverridden)
