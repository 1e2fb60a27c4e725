from rules_core.campaign.events import MemberEvent, OrganiserEvent
from rules_core.campaign.territories.map import TerritoryName


class Staked(MemberEvent, frozen=True, tag="staked"):
    """Replaces the fixture's stake. With no `territory`, nothing is at stake."""

    fixture: int
    territory: TerritoryName | None = None


class Ceded(OrganiserEvent, frozen=True, tag="ceded"):
    """Gives a territory to a member, or to nobody."""

    territory: TerritoryName
    member: int | None = None
