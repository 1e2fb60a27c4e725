"""Who may go on watching a campaign's battle, as a query that a poll can repeat: see `battles.polling`."""

from typing import Any, cast
from uuid import UUID

from django.db.models import QuerySet

from battles.models import Battle
from campaign.models import Campaign, Member
from campaign.selectors import Visitor


def admission(battle: Battle, user: Visitor) -> QuerySet[Any]:
    """A member watches by their place, and anyone else while the campaign is public."""
    campaign = cast(UUID, battle.campaign_id)
    if user.is_authenticated and (place := Member.objects.filter(campaign=campaign, user=user.pk)).exists():
        return place
    return Campaign.objects.filter(pk=campaign, public=True)
