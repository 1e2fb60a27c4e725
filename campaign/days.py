"""The day on which a game was played, by the calendar of whoever played it."""

from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.http import HttpRequest
from django.utils import timezone
from msgspec.structs import replace

from campaign.models import Member
from rules_core.campaign.events import Event
from rules_core.campaign.fixtures.events import Dated
from rules_core.campaign.fixtures.result_events import Amended, Reported
from rules_core.campaign.season import Season
from rules_core.refusal import Refusal

ZONE_COOKIE = "time_zone"  # Set by controls.js.
EARLIEST_YEAR = 1988  # The first of these games.
_FURTHEST_AHEAD = timedelta(hours=14)
_zones = cache(available_timezones)


def note_time_zone(request: HttpRequest, member: Member) -> None:
    """Keeps their phone's zone, since the worker that dates a finished battle has no request to ask."""
    zone = request.COOKIES.get(ZONE_COOKIE, "")
    if zone != member.time_zone and zone in _zones():
        member.time_zone = zone
        member.save(update_fields=["time_zone"])


def day_for(*members: Member | None, at: datetime | None = None) -> date:
    """Today, or the day of `at`, for the first of them whose zone is known. Failing that, for the site."""
    return timezone.localdate(at, zone_of(*members))


def now_for(member: Member | None) -> datetime:
    return timezone.localtime(timezone=zone_of(member))


def zone_of(*members: Member | None) -> ZoneInfo:
    zones = (ZoneInfo(each.time_zone) for each in members if each and each.time_zone in _zones())
    return next(zones, timezone.get_default_timezone())


def check_day(day: date, actor: Member) -> None:
    """Someone whose zone is not known may be anywhere on Earth."""
    today = day_for(actor) if actor.time_zone else (datetime.now(UTC) + _FURTHEST_AHEAD).date()
    if day > today:
        raise Refusal("bad_date", f"{day} is in the future. Give the day on which the game was played.")
    if day.year < EARLIEST_YEAR:
        raise Refusal("bad_date", f"{day} is too long ago. Check the year.")


def with_day(event: Event, season: Season, actor: Member) -> Event:
    """Refuses a day that cannot be right, and dates a first result that has none as today."""
    if not isinstance(event, Dated | Reported | Amended):
        return event
    if event.date:
        check_day(_read(event.date), actor)
    elif not isinstance(event, Dated) and event.scores and season.schedule.named(event.fixture).awaits_date:
        return replace(event, date=day_for(actor).isoformat())
    return event


def _read(written: str) -> date:
    with suppress(ValueError):
        return date.fromisoformat(written)
    raise Refusal("bad_date", f"There is no such day as {written}. Write it as in 2026-10-31.")
