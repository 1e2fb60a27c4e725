"""The campaign app's tables."""

from campaign.models.battle_lists import BattleList
from campaign.models.campaigns import NAME_LENGTH, Campaign, Combatant, Member
from campaign.models.enrolments import Enrolment
from campaign.models.pictures import Picture
from campaign.models.projections import Agenda, CrewRecord, FixtureRecord, Overview, PastTable, Projection, Standing
from campaign.models.votes import Vote
from campaign.models.webhooks import Outcome, Webhook

__all__ = [
    "NAME_LENGTH",
    "Agenda",
    "BattleList",
    "Campaign",
    "Combatant",
    "CrewRecord",
    "Enrolment",
    "FixtureRecord",
    "Member",
    "Outcome",
    "Overview",
    "PastTable",
    "Picture",
    "Projection",
    "Standing",
    "Vote",
    "Webhook",
]
