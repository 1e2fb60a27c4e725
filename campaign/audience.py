"""Who may go on watching a campaign's battle, as a query that a poll can repeat: see `battles.polling`."""

from typing import Any

from django.db.models import QuerySet

from battles.models import Battle
from campaign.models import Campaign, Member
from campaign.selectors import Visitor


def admission(battle: Battle, user: Visitor) -> QuerySet[Any]:
    """A member watches by their place, and anyone else while the campaign is public."""
    if user.is_authenticated and (place := Member.objects.filter(campaign=battle.campaign_id, user=user.pk)).exists():
        return place
    return Campaign.objects.filter(pk=battle.campaign_id, public=True)
