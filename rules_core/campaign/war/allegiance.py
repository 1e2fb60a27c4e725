"""What keeps a war's score whole when a side is renamed, or a player takes a side late."""

from rules_core.campaign.events import Event
from rules_core.campaign.fixtures.schedule import Schedule
from rules_core.campaign.members.events import SideTaken
from rules_core.campaign.members.players import Members
from rules_core.campaign.settings import Configured, Settings
from rules_core.campaign.war.sides import renamed_sides


def keep_allegiances(event: Event, before: Settings, members: Members, schedule: Schedule) -> None:
    """Call it before the event is applied."""
    match event:
        case Configured(settings) if settings.at_war and (renamed := renamed_sides(before.sides, settings.sides)):
            for player in members.values():
                player.side = renamed.get(player.side, player.side)
            schedule.rename_sides(renamed)
        case SideTaken(member, side) if before.at_war and side and not members[member].side:
            schedule.claim_sideless_games(member, side)
