"""Honours bought with points, for one-off games."""

from collections.abc import Sequence

from rules_core.crews.picks import ANY_LIST, pick
from rules_core.crews.records import Berth, Crew
from rules_core.refusal import Refusal

MOST_BOUGHT = 6
_PRICES = {"scout": 50, "mekboy-gargant": 50, "emperor": 200, "mega-gargant": 200}
_BATTLE_TITAN_PRICE = 100


def honour_price(berth: Berth) -> int:
    return next((_PRICES[tag] for tag in berth.tags if tag in _PRICES), _BATTLE_TITAN_PRICE)


def bought_crew(honours: Sequence[str], berth: Berth) -> Crew:
    """Freely picked, with every restriction. Such a crew gathers no experience."""
    if len(honours) > MOST_BOUGHT:
        raise Refusal("too_many_honours", f"It may buy {MOST_BOUGHT} honours. Remove {len(honours) - MOST_BOUGHT}.")
    crew = Crew(bought=True)
    for written in honours:
        crew = crew.honoured(pick(written, crew, berth, ANY_LIST))
    return crew
