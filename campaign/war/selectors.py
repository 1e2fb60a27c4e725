"""A campaign's chapters as one reader may see them."""

from collections.abc import Sequence

from django.http import Http404
from msgspec.structs import asdict

from campaign import erasable, journal
from campaign.models import Campaign, Member
from campaign.selectors import names_in
from rules_core.campaign.season import Season
from rules_core.campaign.story_chapters import StoryChapter, StoryChapterWritten
from rules_core.campaign.war.outcomes import ChapterScore, chapter_score

BRIEFING = "briefing"


class ShownChapter(StoryChapter, frozen=True, kw_only=True):
    """`briefing` is Markdown. Until the chapter begins, it is empty for all but organisers."""

    briefing: str
    score: ChapterScore


def chapters_seen_by(campaign: Campaign, reader: Member | None) -> list[ShownChapter]:
    season = journal.season_now(campaign)
    return _shown(campaign, season, season.story_chapters(), reader)


def chapter_seen_by(campaign: Campaign, reader: Member | None, chapter: int) -> ShownChapter:
    season = journal.season_now(campaign)
    if found := [each for each in season.story_chapters() if each.id == chapter]:
        return _shown(campaign, season, found, reader)[0]
    raise Http404


def undone_with_briefings(campaign: Campaign) -> dict[int, str]:
    """By id, the names of chapters that an undo took away. Their briefings are kept, as it can be undone in turn."""
    standing = {each.id for each in journal.read_season(campaign).story_chapters()}
    names = {
        stored.body.chapter or stored.number: stored.body.name
        for stored, _ in erasable.events_carrying(campaign, [BRIEFING])
        if isinstance(stored.body, StoryChapterWritten)
    }
    return {chapter: name for chapter, name in names.items() if chapter not in standing}


def briefing_of(campaign: Campaign, chapter: StoryChapter) -> str:
    """For a chapter that has begun."""
    return erasable.texts_of(campaign, [chapter.event])[chapter.event].get(BRIEFING, "")


def _shown(
    campaign: Campaign, season: Season, chapters: Sequence[StoryChapter], reader: Member | None
) -> list[ShownChapter]:
    organises, names = bool(reader and reader.organiser), names_in(campaign)
    readable = [each.event for each in chapters if organises or each.first_round <= season.schedule.round]
    texts, ranked = erasable.texts_of(campaign, readable), organises or not season.settings.hide_ladder
    return [
        ShownChapter(
            **asdict(each),
            briefing=texts[each.event].get(BRIEFING, ""),
            score=chapter_score(season, each, names, ranked=ranked),
        )
        for each in chapters
    ]
