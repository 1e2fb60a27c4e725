"""Lays territories out as hexagons. The tiles are plain data, so a projection can store them."""

import textwrap
from collections.abc import Mapping
from typing import Any

from rules_core.campaign.season import Season

WIDTH, STEP, HEIGHT = 116, 100, 134  # Of a hexagon, between rows, and of a hexagon.
COLOURS = 8  # As many as armoury.css has.


def map_of(season: Season, names: Mapping[int, str]) -> dict[str, Any] | None:
    """What `campaign/territories/map.html` draws as `map`, or None if there is no map."""
    territories = season.territories
    if not territories.names:
        return None
    contested, sides = territories.contested(season.schedule.fixtures), season.settings.sides
    places = [(row, 2 * column + row % 2 + 1) for row in range(len(territories.names)) for column in range(3 - row % 2)]
    tiles: list[dict[str, Any]] = []
    for name, (row, across) in zip(territories.names, places, strict=False):
        holder = territories.holders.get(name)
        side = season.members[holder].side if holder else ""
        tiles.append(
            {
                "name": name,
                "lines": textwrap.wrap(name, 13, max_lines=2, placeholder="…"),
                "holder": names[holder] if holder else "",
                "side": side,
                "colour": holder and (sides.index(side) if side in sides else len(sides) + holder - 1) % COLOURS + 1,
                "staked": name in contested,
                "x": across * WIDTH // 2,
                "y": row * STEP + HEIGHT // 2,
            }
        )
    return {"width": 3 * WIDTH, "height": tiles[-1]["y"] + HEIGHT // 2, "tiles": tiles}
