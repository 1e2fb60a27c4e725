"""Finding missions: those that ship with a game, and those in the catalogues that a player keeps or follows."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from django.contrib.auth.models import AnonymousUser, User
from django.db.models import QuerySet
from django.http import Http404
from django.urls import reverse

from catalogues import history
from catalogues.models import Catalogue, game_of
from catalogues.selectors import catalogues_of
from rules_core.catalogue.card_changes import kind_named
from rules_core.catalogue.cards import CardKind
from rules_core.missions.card import Mission
from rules_core.missions.library import KIND
from rules_core.names import name_key
from rules_core.registry import ruleset_named, rulesets
from rules_core.ruleset import Ruleset

_SHIPPED = {"ours": "Ours, ready to play", "rulebook": "From the rulebook", "blank": "To fill in from your books"}


@dataclass(frozen=True)
class Listed:
    """A mission, and where it is kept. One that ships has no catalogue."""

    mission: Mission
    ruleset: str
    catalogue: Catalogue | None = None

    @property
    def key(self) -> str:
        return name_key(self.mission.name)

    @property
    def address(self) -> str:
        if self.catalogue:
            return reverse("catalogues:mission", args=[self.catalogue.pk, self.key])
        return reverse("catalogues:shipped_mission", args=[self.ruleset, self.key])


@dataclass(frozen=True)
class MissionShelf:
    title: str
    missions: list[Listed]
    catalogue: Catalogue | None = None


def shelves_for(user: User | AnonymousUser, game: Ruleset[Any]) -> list[MissionShelf]:
    """The reader's clubs come first, with what they have added or changed, retired or not."""
    shelves = [
        MissionShelf(each.name, [Listed(mission, game.id, each) for mission in _own_missions(each)], each)
        for each in catalogues_of(user, ruleset=game.id)
    ]
    filled = {each.mission.key for shelf in shelves for each in shelf.missions if not each.mission.unfilled}
    wanted = (each for each in game.forces.missions().offered if not (each.unfilled and each.key in filled))
    shipped = [Listed(mission, game.id) for mission in wanted]
    for source, title in _SHIPPED.items():
        shelves.append(MissionShelf(title, [each for each in shipped if each.mission.source == source]))
    return [shelf for shelf in shelves if shelf.missions]


def _own_missions(catalogue: Catalogue) -> list[Mission]:
    own = (
        each for each in catalogue.game.forces.missions().all if each.source == "house" or each.sources or each.retired
    )
    return sorted(own, key=lambda mission: (mission.retired, mission.key))


def game_with_id(typed: str | None, user: User | AnonymousUser | None = None) -> Ruleset[Any]:
    """With none named, the game of one of the player's catalogues, or else the first."""
    if not typed:
        catalogue = catalogues_of(user).first() if user else None
        return ruleset_named(catalogue.ruleset) if catalogue else rulesets()[0]
    if game := next((game for game in rulesets() if game.id == typed), None):
        return game
    raise Http404


def mission_in(game: Ruleset[Any], key: str) -> Mission:
    if mission := game.forces.missions().find(key):
        return mission
    raise Http404


def mission_as_of(catalogue: Catalogue, key: str, version: int) -> Mission | None:
    return game_of(history.saved_as(catalogue, version).edition).forces.missions().find(key)


def catalogues_kept_by(user: User, ruleset: str) -> QuerySet[Catalogue]:
    return Catalogue.objects.filter(owner=user, ruleset=ruleset)


@cache
def kind_of(ruleset: str) -> CardKind:
    return kind_named(ruleset_named(ruleset).forces.cards(), KIND)
