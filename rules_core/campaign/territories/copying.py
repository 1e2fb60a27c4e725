"""What a new campaign takes from an earlier one's map."""

from collections.abc import Iterator

from rules_core.campaign.events import Event
from rules_core.campaign.territories.events import EffectsSet, MapDrawn, MapRulesSet, TerritoryPlaced
from rules_core.campaign.territories.holdings import Territories


def same_map(territories: Territories) -> Iterator[Event]:
    """Its rules, land and effects, for a campaign that has the same names. Holders and a picture stay behind."""
    chart, names = territories.chart, territories.names
    if names and territories.rules != MapRulesSet():
        yield territories.rules
    if names and chart.seed:
        yield MapDrawn(chart.seed)
    if chart.placed or chart.slots != {name: slot for slot, name in enumerate(names)}:
        yield from (TerritoryPlaced(name, round(x), round(y)) for name, (x, y) in chart.spots(names).items())
    yield from (EffectsSet(name, effects) for name, effects in territories.effects.items() if name in names)
