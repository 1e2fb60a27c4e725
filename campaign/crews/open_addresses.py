"""Tells a Titan's page which of its campaigns and battles a visitor can open, in three queries for any number.

The rules are those of `campaign.selectors.campaign_to_watch` and `battles.access.role_in`.
"""

from collections.abc import Collection

from django.db.models import Q

from battles.models import Battle, PublicLink, Seat
from campaign.models import Campaign, Member
from campaign.selectors import Visitor


def open_addresses(user: Visitor, campaigns: Collection[str], battles: Collection[str]) -> dict[str, str]:
    """By id. A battle that they may not watch still has an address if its report has a public link."""
    watchable, fought = Q(public=True), Q(pk__in=[])
    if user.is_authenticated:
        watchable |= Q(pk__in=Member.objects.filter(user=user.pk).values("campaign"))
        fought = Q(creator=user.pk) | Q(pk__in=Seat.objects.filter(player=user.pk).values("battle"))
    open_campaigns = Campaign.objects.filter(watchable)
    open_battles = Battle.objects.filter(
        Q(campaign_id__in=open_campaigns.values("pk")) | (Q(campaign_id=None) & fought)
    )
    pages: list[PublicLink | Battle | Campaign] = [
        *PublicLink.objects.filter(battle__id__in=battles),
        *open_battles.filter(pk__in=battles).only("pk"),
        *open_campaigns.filter(pk__in=campaigns).only("pk"),
    ]
    return {str(page.pk): page.get_absolute_url() for page in pages}
