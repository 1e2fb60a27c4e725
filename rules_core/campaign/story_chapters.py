"""The chapters of a campaign's story. A chapter of a Titan's career is another thing: see `rules_core.crews.chapters`.

A chapter begins with a round and lasts until the next begins, so no two overlap. Its briefing is an erasable text that
goes with the event.
"""

from collections.abc import Mapping, Sequence
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from rules_core.campaign.events import Event, Round, Story
from rules_core.campaign.settings import Settings
from rules_core.refusal import Refusal

MOST_CHAPTERS = 50
NAME_LENGTH = 80
HEAVIEST = 10
ChapterName: TypeAlias = Annotated[str, Meta(min_length=1, max_length=NAME_LENGTH)]
Weight: TypeAlias = Annotated[int, Meta(ge=1, le=HEAVIEST)]


class StoryChapterWritten(Event, frozen=True, tag="chapter-written"):
    """A new chapter, whose id is this event's number, or a new version of `chapter`."""

    CANNOT_UNDO = ""
    name: ChapterName
    first_round: Round
    weight: Weight = 1
    chapter: int | None = None

    def words(self, story: Story) -> str:
        weight = f", and counts {self.weight} times" if self.weight > 1 else ""
        verb = "rewritten" if self.chapter else "written"
        return f"The chapter {self.name} was {verb}. It begins with round {self.first_round}{weight}."


class StoryChapterRemoved(Event, frozen=True, tag="chapter-removed"):
    CANNOT_UNDO = ""
    chapter: int

    def words(self, story: Story) -> str:
        written = story.event(self.chapter)
        named = f"The chapter {written.name}" if isinstance(written, StoryChapterWritten) else "A chapter"
        return f"{named} was removed."


class StoryChapter(Struct, frozen=True, kw_only=True):
    id: int
    number: int  # Its place in the story, from 1.
    name: str
    first_round: int
    last_round: int | None  # Null while no later chapter, and no end of the campaign, is set.
    weight: int  # How many times its battles count in a war.
    event: int  # The number of the event that carries its briefing.

    def has(self, round_number: int) -> bool:
        return self.first_round <= round_number <= (self.last_round or round_number)

    @property
    def rounds(self) -> str:
        if self.last_round is None:
            return f"From round {self.first_round}"
        if self.last_round == self.first_round:
            return f"Round {self.first_round}"
        return f"Rounds {self.first_round}–{self.last_round}"


# By chapter id: the number of its latest event, and that event.
Written: TypeAlias = Mapping[int, tuple[int, StoryChapterWritten]]


def written_after(written: Written, number: int, event: Event) -> Written:
    if isinstance(event, StoryChapterWritten):
        return {**written, event.chapter or number: (number, event)}
    if isinstance(event, StoryChapterRemoved):
        return {chapter: latest for chapter, latest in written.items() if chapter != event.chapter}
    return written


def chapters_in_order(written: Written, final_round: int | None) -> list[StoryChapter]:
    """Where an undo has left two chapters on one round, the one written last has it."""
    by_age = sorted(written.items(), key=lambda each: each[1][0])
    by_round = {event.first_round: (chapter, number, event) for chapter, (number, event) in by_age}
    starts, chapters = sorted(by_round), []
    for place, first in enumerate(starts, start=1):
        chapter, number, event = by_round[first]
        last = starts[place] - 1 if place < len(starts) else final_round and max(final_round, first)
        fields = {"first_round": first, "weight": event.weight, "event": number}
        chapters.append(StoryChapter(id=chapter, number=place, name=event.name, last_round=last, **fields))
    return chapters


def versions_of(chapter: int, events: Sequence[Event]) -> list[int]:
    """The number of every event that may carry a briefing of this chapter, undone or not."""
    numbered = enumerate(events, start=1)
    return [at for at, each in numbered if isinstance(each, StoryChapterWritten) and (each.chapter or at) == chapter]


def check_story_chapter(event: Event, written: Written, settings: Settings, open_round: int) -> None:
    if not isinstance(event, StoryChapterWritten | StoryChapterRemoved):
        return
    if event.chapter is not None and event.chapter not in written:
        raise Refusal("unknown_chapter", "That chapter has been removed. Write it again as a new one.")
    if isinstance(event, StoryChapterRemoved):
        return
    others = [each for chapter, (_, each) in written.items() if chapter != event.chapter]
    if len(others) >= MOST_CHAPTERS:
        raise Refusal("too_many_chapters", f"A campaign has at most {MOST_CHAPTERS} chapters. Remove one first.")
    if rival := next((each for each in others if each.first_round == event.first_round), None):
        raise Refusal("bad_round", f"{rival.name} begins with round {event.first_round}. Choose another round.")
    if settings.rounds and event.first_round > max(settings.rounds, open_round):
        raise Refusal("bad_round", f"The campaign ends with round {settings.rounds}. Add rounds in its settings first.")


KINDS = (StoryChapterWritten, StoryChapterRemoved)
