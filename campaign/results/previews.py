"""What events would change, before they are recorded."""

from collections.abc import Sequence

from campaign import journal
from campaign.actions import permit
from campaign.models import Campaign, Member
from campaign.season_cache import latest_results
from campaign.selectors import names_in
from rules_core.campaign.events import Event
from rules_core.campaign.fixtures.result_events import Counted
from rules_core.campaign.results.consequences import consequences
from rules_core.campaign.season import Season
from rules_core.consequences import Consequences


def preview(actor: Member, events: Sequence[Event]) -> Consequences:
    """Refuses whatever `act` would."""
    for event in events:
        permit(actor, event)
    before = journal.season_now(actor.campaign)
    return consequences_of(actor.campaign, before, journal.added(before.copy(), events, actor.author))


def consequences_of(campaign: Campaign, before: Season, events: Sequence[Event]) -> Consequences:
    results = before.results
    if battles := {event.battle for event in events if isinstance(event, Counted)}:
        others = {battle: result for battle, result in results.items() if battle not in battles}
        results = others | latest_results(campaign, battles)
    return consequences(before, before.after(*events, results=results), names_in(campaign))
