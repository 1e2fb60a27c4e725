"""Writing and removing the chapters of a campaign's story."""

from django.db import transaction

from campaign import erasable, journal
from campaign.models import Member
from campaign.war.selectors import BRIEFING
from rules_core.campaign.story_chapters import NAME_LENGTH, StoryChapterRemoved, StoryChapterWritten, versions_of
from rules_core.refusal import Refusal
from sitekit.names import thing_name


def write_chapter(
    *, organiser: Member, chapter: int | None, name: str, first_round: int, weight: int, briefing: str, key: str
) -> None:
    """With no `chapter`, it is a new one. Earlier briefings are kept, so that History can undo a rewrite."""
    if weight > 1 and not journal.read_season(organiser.campaign).settings.at_war:
        raise Refusal("not_a_war", "Only a war’s chapters have a weight. Make the campaign a war in its settings.")
    event = StoryChapterWritten(thing_name(name, "A chapter", longest=NAME_LENGTH), first_round, weight, chapter)
    briefing = erasable.typed(briefing, "The briefing")
    texts = {BRIEFING: briefing} if briefing else None
    journal.write(organiser.campaign, lambda season: [event], actor=organiser.account, key=key, texts=texts)


def erase_briefing(*, organiser: Member, chapter: int) -> None:
    """Every version of it, for good."""
    erasable.erase(organiser.campaign, versions_of(chapter, journal.read_season(organiser.campaign).events))


@transaction.atomic
def remove_chapter(*, organiser: Member, chapter: int, key: str) -> None:
    """History can bring the chapter back, but not its briefing."""
    journal.write(organiser.campaign, lambda season: [StoryChapterRemoved(chapter)], actor=organiser.account, key=key)
    erase_briefing(organiser=organiser, chapter=chapter)
