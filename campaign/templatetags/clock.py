"""The organiser's controls for the round clock."""

from typing import Any

from django import template

from campaign import journal
from campaign.clock.readings import reading_of
from campaign.models import Campaign
from rules_core.campaign.settings import LONGEST_ROUND

register = template.Library()


@register.inclusion_tag("campaign/clock/controls.html")
def clock_controls(campaign: Campaign) -> dict[str, Any]:
    """Draws nothing while the campaign has no clock."""
    return {"campaign": campaign, "reading": reading_of(journal.read_season(campaign)), "most": LONGEST_ROUND}
