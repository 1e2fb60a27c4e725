"""What events would change, before they are recorded."""

from collections.abc import Iterable

from campaign import journal
from campaign.models import Member
from campaign.selectors import names_in
from campaign.services.acting import permit
from rules_core.league.changes import Consequences, consequences
from rules_core.league.events import Event


def preview(actor: Member, events: Iterable[Event]) -> Consequences:
    """Refuses whatever `act` would."""
    before = journal.season_now(actor.campaign)
    trial = before.copy()
    for event in events:
        permit(actor, event)
        trial.add(event)
    return consequences(before, before.after(*trial.events[len(before.events) :]), names_in(actor.campaign))
