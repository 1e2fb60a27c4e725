"""The campaign app's tables."""

from campaign.models.campaigns import NAME_LENGTH, Campaign, Combatant, Member
from campaign.models.projections import CrewRecord, Projection, Standing

__all__ = ["NAME_LENGTH", "Campaign", "Combatant", "CrewRecord", "Member", "Projection", "Standing"]
