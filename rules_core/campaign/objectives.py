"""The objectives that a campaign adds to its battles."""

from rules_core.battle.objectives import Objectives
from rules_core.campaign.events import OrganiserEvent


class ObjectivesSet(OrganiserEvent, frozen=True, tag="objectives-set"):
    """Replaces the list, for battles started from now on."""

    objectives: Objectives
