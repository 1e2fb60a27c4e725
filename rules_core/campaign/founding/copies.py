"""What a new campaign takes from an earlier one: how it is played, and nothing of who played or what happened."""

from collections.abc import Iterator

from rules_core.campaign.armoury.events import EconomySet
from rules_core.campaign.crews.events import CrewRulesSet
from rules_core.campaign.events import Event
from rules_core.campaign.information import InformationWritten
from rules_core.campaign.season import Season
from rules_core.campaign.settings import Configured, ObjectivesSet, Settings
from rules_core.campaign.story_chapters import StoryChapterWritten
from rules_core.campaign.territories import events as maps

# Where a territory lies depends on the order of these, so all that stand are repeated.
_MAP_MAKING = (
    EconomySet, maps.MapRulesSet, maps.MapDrawn, maps.MapPictured, maps.TerritoryPlaced, maps.TerritoryRenamed,
    maps.TerritoryRemoved, maps.NeighboursSet, maps.EffectsSet,
)  # fmt: skip


def copied(earlier: Season, settings: Settings) -> Iterator[tuple[Event, int | None]]:
    """Each event, with the number of the earlier one whose words or picture it carries, if any.

    `settings` are the earlier campaign's, as the organiser has changed them. Dates, the rounds' missions and the
    chapters' briefings belong to one telling, and stay behind.
    """
    yield Configured(settings), None
    yield CrewRulesSet(earlier.barracks.rules), None
    if earlier.objectives:
        yield ObjectivesSet(earlier.objectives), None
    for number, event in enumerate(earlier.events, start=1):
        if isinstance(event, _MAP_MAKING) and number not in earlier.retracted:
            yield event, number
    for chapter in earlier.story_chapters():
        if chapter.first_round <= (settings.rounds or chapter.first_round):
            yield StoryChapterWritten(chapter.name, chapter.first_round, chapter.weight), None
    if earlier.information:
        yield InformationWritten(), earlier.information
