"""The events that stake a territory, or give it away."""

from rules_core.campaign.events import MemberEvent, OrganiserEvent, Story
from rules_core.campaign.territories.map import TerritoryName


class Staked(MemberEvent, frozen=True, tag="staked"):
    """Replaces the fixture's stake. With no `territory`, nothing is at stake."""

    fixture: int
    territory: TerritoryName | None = None

    def words(self, story: Story) -> str:
        stake = f"staked {self.territory}" if self.territory else "withdrew the stake"
        return f"{story.player(self.member)} {stake} on {story.pairing(self.fixture)}."


class Ceded(OrganiserEvent, frozen=True, tag="ceded"):
    """Gives a territory to a member, or to nobody."""

    territory: TerritoryName
    member: int | None = None

    def words(self, story: Story) -> str:
        return f"{self.territory} was given to {story.player(self.member)}."


KINDS = (Staked, Ceded)
