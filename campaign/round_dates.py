"""Works out each round's date. It is here because the rules have no calendar."""

from datetime import date, timedelta
from itertools import pairwise

from rules_core.campaign.events import LAST_ROUND
from rules_core.campaign.information import Dates
from rules_core.refusal import Refusal

YEARS = range(1990, 2200)
OPEN_ENDED = 5  # How many rounds ahead are listed of a campaign with no set end.
FURTHEST = 52


def date_of(dates: Dates, number: int) -> date | None:
    fixed = dates.fixed()
    last = max((each for each in fixed if each <= number), default=None)
    if last is None or (last < number and dates.every is None) or not (day := _day(fixed[last])):
        return None
    return day + timedelta(days=(number - last) * (dates.every or 0))


def rounds_in_sight(open_round: int, last: int | None) -> range:
    """The rounds whose dates are listed."""
    last = min(max(last or open_round + OPEN_ENDED, open_round), open_round + FURTHEST, LAST_ROUND)
    return range(max(1, open_round - FURTHEST), last + 1)


def check_dates(dates: Dates) -> None:
    fixed = dates.fixed()
    if odd := [written for written in fixed.values() if not _day(written)]:
        raise Refusal("bad_date", f"{odd[0]} is not a day from {YEARS[0]} to {YEARS[-1]}. Check the date.")
    for previous, number in pairwise(sorted(fixed)):
        earlier = number - 1 if dates.every else previous
        if (before := str(date_of(dates, earlier))) > fixed[number]:
            cause = f"Round {number} would be on {fixed[number]}, before round {earlier} on {before}."
            raise Refusal("bad_date", f"{cause} Move one of them.")


def _day(written: str) -> date | None:
    try:
        day = date.fromisoformat(written)
    except ValueError:
        return None
    return day if day.year in YEARS else None
