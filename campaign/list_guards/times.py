"""The time at which lists lock, as someone reads or types it."""

from datetime import datetime, tzinfo

from django.utils.dateformat import format as format_date


def local_time(moment: int, zone: tzinfo) -> datetime:
    return datetime.fromtimestamp(moment, zone)


def time_in_words(moment: int, zone: tzinfo) -> str:
    """It names the zone, since that of a reader who has only used the API is not known."""
    return format_date(local_time(moment, zone), r"D j M \a\t H:i T")
