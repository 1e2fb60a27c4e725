"""Working the round clock. The time of each change is the site's own, taken under the campaign's lock."""

from msgspec import Struct

from campaign import journal
from campaign.clock.readings import current_clock, is_timed, site_time
from campaign.models import Member
from rules_core.campaign.events import Round
from rules_core.campaign.round_clock import MINUTE, Change, Clock, ClockChanged, Minutes
from rules_core.campaign.season import Season
from rules_core.campaign.settings import LONGEST_ROUND
from rules_core.refusal import Refusal

CLOCK_MOVED = "clock_moved"


class ClockChange(Struct, kw_only=True, forbid_unknown_fields=True):
    """To `extend` takes `minutes`, which may be negative. `round` and `version` come from your last reading."""

    change: Change
    minutes: Minutes = 0
    round: Round | None = None
    version: int | None = None


def change_clock(*, actor: Member, asked: ClockChange, key: str | None = None) -> None:
    """A change that has been made already, such as a second pause, adds nothing."""
    journal.write(actor.campaign, lambda season: _events_for(asked, season), actor=actor.account, key=key)


def _events_for(asked: ClockChange, season: Season) -> list[ClockChanged]:
    if not is_timed(season):
        cause = "The campaign is over." if season.schedule.finished else "Give a round’s minutes in the settings."
        raise Refusal("no_clock", f"There is no round clock. {cause}")
    if bool(asked.minutes) != (asked.change == "extend"):
        cause = "Only an extension takes minutes." if asked.minutes else "Say how many minutes to add or take."
        raise Refusal("bad_minutes", cause)
    number, clock, length = season.schedule.round, current_clock(season), season.settings.round_minutes or 0
    if asked.round not in (None, number):
        raise Refusal(CLOCK_MOVED, f"It is now round {number}, which has its own clock. Nothing was changed.")
    starts = asked.change == "start" and clock.state == "ready"
    event = ClockChanged(number, asked.change, site_time(), length if starts else asked.minutes)
    if (after := clock.after(event)) is clock:
        return []
    # A start or a pause means the same whatever came just before it.
    if asked.change in ("extend", "reset") and asked.version not in (None, clock.version):
        raise Refusal(CLOCK_MOVED, "An organiser had just changed the clock, so this was not done. Check the time.")
    if asked.change == "extend":
        _check_extended(after, event.at, length)
    return [event]


def _check_extended(clock: Clock, now: int, length: int) -> None:
    left = clock.left_at(now, length)
    if left > LONGEST_ROUND * MINUTE:
        raise Refusal("bad_minutes", f"The clock holds {LONGEST_ROUND:,} minutes at most.")
    if clock.state == "ready" and not left:
        raise Refusal("bad_minutes", "That would leave the round no time at all. Take fewer minutes.")
