"""Who is ahead in a chapter, and who won it or the whole campaign."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import asdict

from rules_core.campaign.dashboard.progress import side_totals
from rules_core.campaign.season import Season
from rules_core.campaign.story_chapters import StoryChapter
from rules_core.campaign.war.sides import in_a_sentence
from rules_core.campaign.war.tide import Tide, tide_of
from rules_core.names import listed


class PlayerScore(Struct, frozen=True):
    rank: int
    member: int
    player: str
    points: int


class ChapterScore(Struct, frozen=True, kw_only=True):
    """`leaders` are sides in a war, and otherwise players. They are its winners once it is over."""

    stage: Literal["to-come", "under-way", "over"]
    tide: Tide | None
    players: list[PlayerScore]
    leaders: list[str]
    verdict: str


class OpenChapter(StoryChapter, frozen=True, kw_only=True):
    verdict: str


def chapter_score(season: Season, chapter: StoryChapter, names: Mapping[int, str], *, ranked: bool) -> ChapterScore:
    """Unless `ranked`, it says nothing of how any player stands."""
    reached, first, last = season.schedule.round, chapter.first_round, chapter.last_round
    if first > reached:
        return ChapterScore(stage="to-come", tide=None, players=[], leaders=[], verdict="")
    over, tide = season.schedule.finished or not chapter.has(reached), tide_of(season, first, last)
    places = season.standings(names, from_round=first, after_round=last) if ranked else []
    begun = any(place.tally.played or place.tally.points for place in places)
    players = [PlayerScore(each.rank, each.player, names[each.player], each.tally.points) for each in places if begun]
    if tide and (season.settings.at_war or not ranked):
        leaders, verdict = tide.leaders, tide.ending if over else tide.standing
    else:
        leaders = [each.player for each in players if each.rank == 1]
        alone, level = ("won by", "a tie between") if over else ("led by", "level between")
        verdict = f"{level if leaders[1:] else alone} {listed(leaders, 'and')}" if leaders else ""
    stage: Literal["over", "under-way"] = "over" if over else "under-way"
    return ChapterScore(stage=stage, tide=tide, players=players, leaders=leaders, verdict=verdict)


def open_chapter(season: Season, names: Mapping[int, str]) -> OpenChapter | None:
    """The chapter of the open round, as anyone may see it."""
    for chapter in season.story_chapters():
        if chapter.has(season.schedule.round):
            score = chapter_score(season, chapter, names, ranked=not season.settings.hide_ladder)
            return OpenChapter(**asdict(chapter), verdict=score.verdict)
    return None


def ending_of(season: Season, names: Mapping[int, str]) -> str:
    """As in “won by the Loyalists”. Empty until the campaign is over, or if nobody can be named."""
    if not season.schedule.finished:
        return ""
    if season.settings.at_war and (tide := tide_of(season)):
        return tide.ending
    winners = [in_a_sentence(total.side) for total in side_totals(season) if total.rank == 1 and total.won]
    if not winners and not season.settings.hide_ladder:
        winners = [names[place.player] for place in season.standings(names) if place.rank == 1 and place.tally.won]
    return f"won by {listed(winners, 'and')}" if winners else ""
