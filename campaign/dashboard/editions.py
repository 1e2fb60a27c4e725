"""One word that changes whenever the dashboard would."""

from campaign.models import Campaign
from campaign.selectors import is_catching_up

BEHIND = "behind"


def edition_of(campaign: Campaign) -> str:
    stream = campaign.stream
    return f"{stream.done}.{stream.erasures}.{BEHIND if is_catching_up(campaign) else 'current'}"
