"""What odds say."""

from msgspec import Struct

from rules_core.battle.odds_rules import Choice
from rules_core.documents import Json


class Odds(Struct, frozen=True, kw_only=True):
    """Chances run from 0 to 1. `damage` holds the chance of losing exactly 0, 1, 2... Structure points."""

    attack: str
    shields_collapse: float
    damaged: float
    critical: float
    weapon_disabled: float
    destroyed: float
    mean_shields_lost: float
    mean_damage: float
    mean_heat: float
    damage: tuple[float, ...]
    left_out: tuple[str, ...]


class Row(Struct, frozen=True):
    weapon: str
    way: str
    entry: Json
    odds: Odds


class Table(Struct, frozen=True):
    """`uncounted` holds the attacks that have no row because their dice can fall in too many ways."""

    rows: list[Row]
    uncounted: list[Choice]
