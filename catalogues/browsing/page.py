"""What the Cards page shows for its address: `?ruleset=`, `?kind=`, `?q=` and `?page=`."""

from typing import Any

from django.core.paginator import Paginator
from django.http import QueryDict

from catalogues.browsing.search import LONGEST_QUERY, search
from rules_core.registry import rulesets

CARDS_A_PAGE = 50


def browsing_context(asked: QueryDict) -> dict[str, Any]:
    """With no kind or words it lists the game's kinds. Words are counted in the other games too."""
    games = rulesets()
    game = next((game for game in games if game.id == asked.get("ruleset")), games[0])
    query = asked.get("q", "").strip()[:LONGEST_QUERY]
    kinds = search(game.id, query)
    chosen = next((kind for kind in kinds if kind.key == asked.get("kind")), None)
    shown = [chosen] if chosen else kinds if query else []
    cards = [{"kind": kind, "face": face} for kind in shown for face in kind.faces]
    elsewhere = (
        (other, sum(len(kind.faces) for kind in search(other.id, query))) for other in games if query and other != game
    )
    return {
        "games": games,
        "game": game,
        "query": query,
        "longest_query": LONGEST_QUERY,
        "kinds": kinds,
        "chosen": chosen,
        "page": Paginator(cards, CARDS_A_PAGE).get_page(asked.get("page")),
        "elsewhere": [(other, count) for other, count in elsewhere if count],
    }
