"""The missions from which an organiser may take a round's.

The round keeps a copy, so one that was written after the campaign pinned its cards can be used without adopting them.
"""

from typing import NamedTuple

from campaign.models import Member
from catalogues.models import Catalogue
from catalogues.selectors import catalogues_of
from rules_core.missions.card import Mission
from rules_core.names import name_key

MOST_CATALOGUES = 20


class OfferedMission(NamedTuple):
    card: Mission
    catalogue: Catalogue | None = None  # Whose newest version has it. None for the campaign's own cards.

    @property
    def ref(self) -> str:
        return f"{self.catalogue.pk}/{self.card.key}" if self.catalogue else self.card.key

    @property
    def label(self) -> str:
        return self.card.name + (" (not filled in)" if self.card.unfilled else "")

    @property
    def origin(self) -> str:
        return f"{self.catalogue.name}, version {self.catalogue.version}" if self.catalogue else "The campaign’s cards"


def missions_offered(organiser: Member) -> list[OfferedMission]:
    """The campaign's cards, then what is new or different in its catalogue and in the organiser's others."""
    campaign = organiser.campaign
    pinned, shipped = campaign.game.forces.missions(), campaign.game.battles.missions()
    offered = [OfferedMission(card) for card in pinned.offered]
    followed = catalogues_of(organiser.account, ruleset=campaign.ruleset)[:MOST_CATALOGUES]
    for catalogue in dict.fromkeys(filter(None, (campaign.catalogue, *followed))):
        known = (pinned,) if catalogue == campaign.catalogue else (pinned, shipped)
        offered += [
            OfferedMission(card, catalogue)
            for card in catalogue.game.forces.missions().offered
            if all(card != library.find(card.name) for library in known)
        ]
    return offered


def usual_pool(organiser: Member, offered: list[OfferedMission]) -> list[OfferedMission]:
    """What a roll is among, unless others are ticked: the campaign's that are ready to play, each at its newest."""
    own = (each for each in offered if each.catalogue in (None, organiser.campaign.catalogue))
    return [each for each in {name_key(each.card.name): each for each in own}.values() if each.card.ready_to_play]


def mission_named(organiser: Member, name: str, catalogue: Catalogue | None = None) -> Mission:
    """From the newest version of `catalogue`. With none, the campaign's own card, or else any other that is offered."""
    library = (catalogue or organiser.campaign).game.forces.missions()
    if catalogue is None and library.find(name) is None:
        for each in missions_offered(organiser):
            if name_key(each.card.name) == name_key(name):
                return each.card
    return library.named(name)
