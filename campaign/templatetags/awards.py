"""What other pages say of the vote and the prizes."""

from typing import Any

from django import template

from campaign import journal
from campaign.awards.prizes import announced
from campaign.ballot_box import turnout_of
from campaign.models import Campaign, Member

register = template.Library()


@register.inclusion_tag("campaign/awards/before_finishing.html")
def vote_before_finishing(campaign: Campaign) -> dict[str, Any]:
    season = journal.read_season(campaign)
    turnout = turnout_of(campaign, season) if season.awards.open_categories else None
    return {"campaign": campaign, "turnout": turnout, "counted": bool(season.awards.counts)}


@register.inclusion_tag("campaign/awards/won.html")
def prizes_won(place: Member, reader: Member | None) -> dict[str, Any]:
    prizes = announced(place.campaign, journal.read_season(place.campaign), reader)
    won = [each.name for each in prizes if any(winner.member == place.number for winner in each.winners)]
    return {"campaign": place.campaign, "won": won}
