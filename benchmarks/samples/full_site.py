"""Fills a site with finished battles, for `memory.py`."""

from harness.timing import require

from battles.models import BattleResult
from campaign.models import Standing
from eventlog.models import Event
from samples.long_campaigns import League

PLAYERS = 20


def play_seasons(campaigns: int, battles: int) -> dict[str, int]:
    for _ in range(campaigns):
        League(battles=battles, players=PLAYERS)
    held = holdings()
    require(held["results"] == campaigns * battles, "Some battles were not scored.")
    return held


def holdings() -> dict[str, int]:
    return {
        "events": Event.objects.count(),
        "results": BattleResult.objects.filter(ended=True).count(),
        "standings": Standing.objects.count(),
    }
