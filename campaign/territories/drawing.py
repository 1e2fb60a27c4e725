"""The map as plain data for `campaign/territories/map.html`. A projection stores it, so the dashboard draws nothing."""

from collections import Counter
from collections.abc import Mapping

from msgspec import Struct

from campaign import erasable, journal
from campaign.models import Campaign
from campaign.territories.holders import Flag, flags_of
from campaign.territories.labels import STEPS, anchor_of, lines_of, widths_for
from rules_core.campaign.season import Season
from rules_core.campaign.territories.history import changes_in, holders_after


class Region(Struct, frozen=True, kw_only=True):
    """`x` and `y` are in hundredths of the map. The name shows on maps at least `named_from` pixels wide."""

    name: str
    number: int
    flag: Flag
    staked: bool
    changed: bool  # It changed hands in the round shown.
    x: float
    y: float
    outline: str
    lines: list[str]
    anchor: str
    named_from: int | None


class Drawing(Struct, frozen=True, kw_only=True):
    regions: list[Region]
    key: list[tuple[Flag, int]]  # Each holder, with how many they hold.
    coast: str
    picture: int | None
    height: int
    roads: list[tuple[float, float, float, float]]  # Between neighbours on a picture.
    crowded: bool  # A phone cannot show every name.


def picture_or_404(campaign: Campaign) -> bytes:
    return erasable.photograph_or_404(campaign, journal.read_season(campaign).territories.chart.picture or 0)


def map_of(season: Season, names: Mapping[int, str], after_round: int | None = None) -> Drawing | None:
    """As it stands, or as it stood at the end of an earlier round. None if there is no map."""
    territories = season.territories
    if not territories.names:
        return None
    shown = territories.round if after_round is None else after_round
    chart, flags, holders = territories.chart, flags_of(season, names), holders_after(territories, shown)
    layout, changed = chart.layout(territories.names), {each.territory for each in changes_in(territories, shown)}
    contested = territories.contested(season.schedule.fixtures) if shown == territories.round else {}
    spots = {name: (round(x, 1), round(y, 1)) for name, (x, y) in layout.spots.items()}
    widths = widths_for(spots, chart.height)
    regions = [
        Region(
            name=name,
            number=number,
            flag=flags[holders[name]],
            staked=name in contested,
            changed=name in changed and bool(after_round),
            x=spot[0],
            y=spot[1],
            outline=layout.outlines.get(name, ""),
            lines=lines_of(name),
            anchor=anchor_of(spot),
            named_from=widths.get(name),
        )
        for number, (name, spot) in enumerate(spots.items(), start=1)
    ]
    pairs = [(a, b) for a, others in layout.neighbours.items() for b in others if chart.picture and a < b]
    return Drawing(
        regions=regions,
        key=sorted(Counter(each.flag for each in regions).items(), key=lambda held: (not held[0].mark, -held[1])),
        coast=layout.coast,
        picture=chart.picture,
        height=chart.height,
        roads=[(*spots[a], *spots[b]) for a, b in pairs],
        crowded=any(each.named_from != min(STEPS) for each in regions),
    )
