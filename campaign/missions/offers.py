"""The missions from which an organiser may take a round's.

The round keeps a copy, so one that was written after the campaign pinned its cards can be used without adopting them.
"""

from collections import Counter
from typing import NamedTuple

from campaign.models import Member
from catalogues.models import Catalogue
from catalogues.selectors import catalogues_of
from rules_core.campaign.missions import MOST_TO_ROLL_AMONG
from rules_core.missions.card import Mission
from rules_core.names import name_key

MOST_CATALOGUES = 20


class OfferedMission(NamedTuple):
    card: Mission
    catalogue: Catalogue | None = None  # Whose newest version has it. None for the campaign's own cards.
    has_namesake: bool = False

    @property
    def ref(self) -> str:
        return f"{self.catalogue.pk}/{self.card.key}" if self.catalogue else self.card.key

    @property
    def label(self) -> str:
        if self.has_namesake and self.catalogue:
            return f"{self.card.name}, as in {self.catalogue.name}"
        return self.card.name + (" (not filled in)" if self.card.unfilled else "")

    @property
    def origin(self) -> str:
        return f"{self.catalogue.name}, version {self.catalogue.version}" if self.catalogue else "The campaign’s cards"


def missions_offered(organiser: Member) -> list[OfferedMission]:
    """The campaign's cards, then what is new or different in its catalogue and in the organiser's others.

    A card gives way to its newest version in the campaign's catalogue, and a blank to whoever has filled it in.
    """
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
    edited = {each.card.key for each in offered if each.catalogue and each.catalogue == campaign.catalogue}
    filled = {each.card.key for each in offered if not each.card.unfilled}
    newest = [
        each
        for each in offered
        if each.catalogue or not (each.card.key in edited or (each.card.unfilled and each.card.key in filled))
    ]
    times = Counter(each.card.key for each in newest)
    return [each._replace(has_namesake=times[each.card.key] > 1) for each in newest]


def usual_pool(organiser: Member, offered: list[OfferedMission]) -> list[OfferedMission]:
    """What a roll is among, unless others are ticked: one of each name that is ready to play, the clubs' first."""

    def precedence(each: OfferedMission) -> tuple[bool, bool]:
        as_shipped = each.card.source != "house" and not each.card.sources
        return as_shipped, each.catalogue not in (None, organiser.campaign.catalogue)

    pool: dict[str, OfferedMission] = {}
    for each in sorted(offered, key=precedence):
        if each.card.ready_to_play:
            pool.setdefault(each.card.key, each)
    return list(pool.values())[:MOST_TO_ROLL_AMONG]


def mission_named(organiser: Member, name: str, catalogue: Catalogue | None = None) -> Mission:
    """From the newest version of `catalogue`. With none, the campaign's own card, or else any other that is offered."""
    library = (catalogue or organiser.campaign).game.forces.missions()
    if catalogue is None and library.find(name) is None:
        for each in missions_offered(organiser):
            if name_key(each.card.name) == name_key(name):
                return each.card
    return library.named(name)
