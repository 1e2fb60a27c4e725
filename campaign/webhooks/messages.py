"""A webhook's next message: as many of its notices as fit, and where it will stand once they are sent."""

from collections.abc import Sequence
from itertools import groupby, takewhile
from typing import Any, NamedTuple

from campaign import journal
from campaign.models import Webhook
from campaign.webhooks.notices import Notice, fixtures_in_brief, notices_after
from campaign.webhooks.payloads import Line, Message

TEST = "This channel will get the campaign’s pairings, results and posts."


class Draft(NamedTuple):
    message: Message | None  # None if the new events hold no news.
    progress: dict[str, Any]  # The webhook's fields that change once the message has gone.


def next_draft(hook: Webhook) -> Draft:
    campaign = hook.campaign
    if hook.test_waiting:
        test = Notice(hook.cursor, "Test from Titan Ledger", TEST, campaign.get_absolute_url())
        return Draft(_message(hook, [test]), {"test_waiting": False})
    season = journal.read_season(campaign)
    head, waiting = len(season.events), notices_after(hook.cursor, hook.told, campaign, season)
    if not waiting:
        return Draft(None, {"cursor": head})
    fitting = takewhile(lambda count: _message(hook, waiting[:count]).fits(), range(2, len(waiting) + 1))
    going = waiting[: max(fitting, default=1)]
    mentioned = {key for notice in going for key in notice.fixtures}
    told = {key: brief for key, brief in hook.told.items() if key not in mentioned}
    told |= {key: brief for key, brief in fixtures_in_brief(season).items() if key in mentioned}
    # One undo can cause more notices than fit, so the cursor stays short of the head until all have gone.
    cursor = head if len(going) == len(waiting) else min(going[-1].at, head - 1)
    return Draft(_message(hook, going), {"cursor": cursor, "told": told})


def _message(hook: Webhook, notices: Sequence[Notice]) -> Message:
    lines: list[Line] = []
    for heading, group in groupby(notices, key=lambda notice: notice.heading):
        lines.append(Line(heading if lines else f"{hook.campaign.name}: {heading}", heading=True))
        lines += (Line(notice.text) for notice in group)
    page = notices[0].page if len(notices) == 1 else hook.campaign.get_absolute_url()
    return Message(lines, hook.site + page if hook.site else "")
