"""Every kind of event that a campaign's log can hold. Each feature lists its own, in `KINDS`."""

from rules_core.campaign import (
    event_day,
    events,
    information,
    lists,
    missions,
    posts,
    round_clock,
    settings,
    story_chapters,
)
from rules_core.campaign.armoury import events as armoury
from rules_core.campaign.awards import events as awards
from rules_core.campaign.crews import events as crews
from rules_core.campaign.fixtures import events as fixtures
from rules_core.campaign.fixtures import list_events, table_events
from rules_core.campaign.fixtures import result_events as results
from rules_core.campaign.founding import events as founding
from rules_core.campaign.members import events as members
from rules_core.campaign.territories import events as territories

_FEATURES = (
    events, settings, members, missions, fixtures, results, crews, armoury, territories, posts, story_chapters,
    list_events, lists, founding, information, round_clock,
    event_day, table_events,
    awards,
)  # fmt: skip

KINDS: tuple[type[events.Event], ...] = tuple(kind for feature in _FEATURES for kind in feature.KINDS)
VERSIONS = {kind.tag(): kind.VERSION for kind in KINDS}
