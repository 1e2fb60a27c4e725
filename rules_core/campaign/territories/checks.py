"""What may be said of the map."""

from rules_core.campaign.events import Event
from rules_core.campaign.fixtures.schedule import Schedule
from rules_core.campaign.members.players import Members
from rules_core.campaign.territories import events
from rules_core.campaign.territories.holdings import Territories
from rules_core.campaign.territories.map import MOST_TERRITORIES, check_map
from rules_core.campaign.territories.stakes import check_stake
from rules_core.names import listed
from rules_core.refusal import Refusal


def check_territories(territories: Territories, event: Event, members: Members, schedule: Schedule) -> None:
    if not isinstance(event, events.KINDS):
        return
    names = territories.names
    if not names:
        raise Refusal("no_territories", "This campaign has no territories. An organiser can switch them on.")
    named = [event.territory] if isinstance(event, events.AboutOne | events.Staked) else []
    for name in (*named, *(event.neighbours if isinstance(event, events.NeighboursSet) else ())):
        if name not in (None, *names):
            raise Refusal("unknown_territory", f"The map has no “{name}”. Choose {listed(names)}.")
    match event:
        case events.Staked():
            check_stake(territories, event, schedule.named(event.fixture), schedule.fixtures)
        case events.Ceded(_, int(member)):
            members.named(member)
        case events.CededToSide() if territories.rules.control != "sides":
            raise Refusal("held_by_players", "Players hold this map’s territories. Give it to one of them.")
        case events.CededToSide(_, side) if side not in territories.sides:
            raise Refusal("unknown_side", f"This campaign has no side “{side}”. An organiser can add it.")
        case events.TerritoryPlaced(name) if name not in names:
            if len(names) >= MOST_TERRITORIES:
                raise Refusal("bad_map", f"A map takes up to {MOST_TERRITORIES} territories. Remove one first.")
            check_map(names, (*names, name), {})
        case events.TerritoryRenamed(old, new):
            check_map(names, [new if each == old else each for each in names], {})
        case events.TerritoryRemoved() if len(names) == 1:
            raise Refusal("bad_map", "That is the last territory. Add another first, or switch territories off.")
        case events.NeighboursSet() if not territories.chart.picture:
            raise Refusal("drawn_borders", "On a drawn map, neighbours follow the borders. Move a territory instead.")
