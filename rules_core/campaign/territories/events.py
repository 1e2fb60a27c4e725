"""The events that stake a territory or give it away, and those with which an organiser makes the map."""

from typing import Annotated

from msgspec import Meta

from rules_core.campaign.events import Event, MemberEvent, OrganiserEvent, Story
from rules_core.campaign.settings import SideName
from rules_core.campaign.territories.map import MOST_TERRITORIES, Control, Effects, Percent, Seed, TerritoryName

LEAST_HEIGHT, MOST_HEIGHT = 20, 500  # Of a picture, in hundredths of its width.


class Staked(MemberEvent, frozen=True, tag="staked"):
    """Replaces the fixture's stake. With no `territory`, nothing is at stake."""

    fixture: int
    territory: TerritoryName | None = None

    def words(self, story: Story) -> str:
        stake = f"staked {self.territory}" if self.territory else "withdrew the stake"
        return f"{story.player(self.member)} {stake} on {story.pairing(self.fixture)}."


class Ceded(OrganiserEvent, frozen=True, tag="ceded"):
    """Gives a territory to a member, or to nobody. Where sides hold territories, it goes to the member's side."""

    territory: TerritoryName
    member: int | None = None

    def words(self, story: Story) -> str:
        return f"{self.territory} was given to {story.player(self.member)}."


class CededToSide(OrganiserEvent, frozen=True, tag="ceded-to-side"):
    territory: TerritoryName
    side: SideName

    def words(self, story: Story) -> str:
        return f"{self.territory} was given to {self.side}."


class MapRulesSet(OrganiserEvent, frozen=True, tag="map-rules-set"):
    """From here on. With `bordering`, a stake must border what the attacker holds."""

    control: Control = "players"
    bordering: bool = False

    def words(self, story: Story) -> str:
        reach = "must border what the attacker holds" if self.bordering else "may lie anywhere"
        return f"Territories are now held by {self.control}, and a stake {reach}."


class MapDrawn(OrganiserEvent, frozen=True, tag="map-drawn"):
    """A generated land, with the territories spread evenly over it. They keep their holders and effects."""

    seed: Seed

    def words(self, story: Story) -> str:
        return "A new map was drawn."


class TerritoryPlaced(OrganiserEvent, frozen=True, tag="territory-placed"):
    """Moves a territory, or adds one. `x` and `y` are hundredths of the map, from its top left corner."""

    territory: TerritoryName
    x: Percent
    y: Percent

    def words(self, story: Story) -> str:
        return f"{self.territory} was placed on the map."


class TerritoryRenamed(OrganiserEvent, frozen=True, tag="territory-renamed"):
    # Later stakes and awards use the new name, and would be lost.
    CANNOT_UNDO = "Event {number} renamed a territory. Rename it back on the map."
    territory: TerritoryName
    name: TerritoryName

    def words(self, story: Story) -> str:
        return f"{self.territory} was renamed {self.name}."


class TerritoryRemoved(OrganiserEvent, frozen=True, tag="territory-removed"):
    territory: TerritoryName

    def words(self, story: Story) -> str:
        return f"{self.territory} was taken off the map."


class NeighboursSet(OrganiserEvent, frozen=True, tag="neighbours-set"):
    """Replaces a territory's neighbours on a picture. Each of them borders it in turn."""

    territory: TerritoryName
    neighbours: Annotated[tuple[TerritoryName, ...], Meta(max_length=MOST_TERRITORIES)]

    def words(self, story: Story) -> str:
        return f"{self.territory} now borders {', '.join(self.neighbours) or 'nothing'}."


class EffectsSet(OrganiserEvent, frozen=True, tag="effects-set"):
    """What a territory gives from here on."""

    territory: TerritoryName
    effects: Effects

    def words(self, story: Story) -> str:
        return f"The effects of {self.territory} were changed."


class MapPictured(Event, frozen=True, tag="map-pictured"):
    """Carries the organiser's own picture, which takes the place of the land."""

    CANNOT_UNDO = "Event {number} gave the map a picture. Remove or replace it in the map’s editor."
    height: Annotated[int, Meta(ge=LEAST_HEIGHT, le=MOST_HEIGHT)]

    def words(self, story: Story) -> str:
        return "The map was given a picture."


AboutOne = Ceded | CededToSide | TerritoryRenamed | TerritoryRemoved | NeighboursSet | EffectsSet
KINDS = (
    Staked, Ceded, CededToSide, MapRulesSet, MapDrawn, MapPictured,
    TerritoryPlaced, TerritoryRenamed, TerritoryRemoved, NeighboursSet, EffectsSet,
)  # fmt: skip
