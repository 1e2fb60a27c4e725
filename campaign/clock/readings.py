"""What the current round's clock says, from which a phone counts down by itself."""

from functools import lru_cache
from typing import Literal
from uuid import UUID

from django.utils import timezone
from msgspec import Struct

from campaign import journal
from campaign.models import Campaign
from eventlog.news import Position
from eventlog.plain_sql import rows
from rules_core.campaign.round_clock import Clock, State
from rules_core.campaign.season import Season

_POSITION = """
    SELECT stream.id, head, erasures FROM eventlog_stream stream
    JOIN campaign_campaign campaign ON campaign.stream_id = stream.id WHERE campaign.id = %s
"""


class ClockReading(Struct, kw_only=True):
    """`left` is in milliseconds, at the site's time `now`, in milliseconds since 1970. At 0, time is up."""

    round: int
    state: State | Literal["off"]
    left: int
    now: int
    version: int  # Send it with a change, which is then refused if somebody else's came first.
    edition: str  # As a stream's `clock` gives it.


def site_time() -> int:
    return round(timezone.now().timestamp() * 1000)


def is_timed(season: Season) -> bool:
    return bool(season.settings.round_minutes) and not season.schedule.finished


def current_clock(season: Season) -> Clock:
    return season.clocks.get(season.schedule.round, Clock())


def reading_of(season: Season) -> ClockReading:
    clock, now, timed = current_clock(season), site_time(), is_timed(season)
    minutes = season.settings.round_minutes or 0
    return ClockReading(
        round=season.schedule.round,
        state=clock.state if timed else "off",
        left=clock.left_at(now, minutes) if timed else 0,
        now=now,
        version=clock.version,
        edition=f"{season.schedule.round}.{minutes}.{clock.version}.{clock.left}.{clock.since}" if timed else "off",
    )


def clock_news(campaign_id: UUID) -> tuple[str, dict[int, Position]]:
    """The clock's edition, and the log to follow for the next. One query, unless the campaign has moved."""
    [(stream_id, head, erasures)] = rows(_POSITION, campaign_id.hex)
    return _edition_at(campaign_id, head), {stream_id: Position(head, erasures)}


@lru_cache(256)
def _edition_at(campaign_id: UUID, head: int) -> str:
    """`head` only keys the cache: a whole hall's streams ask at once, after each event."""
    return reading_of(journal.read_season(Campaign.objects.get(pk=campaign_id))).edition
