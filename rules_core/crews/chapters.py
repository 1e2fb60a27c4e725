"""One part of a Titan's career: the record that its owner typed, a campaign, or a one-off battle."""

from functools import reduce
from typing import Literal, TypeAlias

from msgspec import Struct

from rules_core.crews.careers import Career
from rules_core.crews.ladder import LADDER
from rules_core.crews.records import Berth, Crew, Service
from rules_core.crews.steps import CareerStep

SortieOutcome: TypeAlias = Literal["won", "drew", "lost"]


class Sortie(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One battle, as a line of the Titan's story. `scores` has its own side's first."""

    battle: str
    round: int | None
    opponent: str
    scores: tuple[int, int]
    outcome: SortieOutcome
    victims: tuple[str, ...]
    earned: int
    loss: str
    date: str = ""  # The day on which a campaign's game was played, if that is known.


class Chapter(Struct, frozen=True, kw_only=True, omit_defaults=True):
    kind: Literal["opening", "campaign", "battle"]
    source: str = ""  # The id of the campaign or battle.
    title: str
    remark: str = ""
    counts: bool = True  # If not, the Titan fought there as a copy or with a fresh crew.
    opening: Crew | None = None  # The record that a campaign fixed for it, unless the chapter restates the record.
    steps: tuple[CareerStep, ...] = ()
    sorties: tuple[Sortie, ...] = ()
    berth: Berth | None = None  # As it last fought there.
    due: str = ""  # What its campaign is waiting to be told about it.

    @property
    def ends_in_loss(self) -> bool:
        return reduce(Career.take, self.steps, Career(crew=Crew(), ladder=LADDER)).lost


def outcome_for(side: object, winner: object) -> SortieOutcome:
    return "drew" if winner is None else "won" if winner == side else "lost"


def loss_in(service: Service) -> str:
    """How the unit was lost, in words. Empty if it was not."""
    if service.fate is None:
        return "Destroyed, fate not yet given" if service.destroyed else ""
    return service.fate.label + (", but the crew escaped" if service.escaped else "")
