"""Everything that can change a crew's record. A career is these, taken in order: see `Career.take`."""

from typing import TypeAlias

from msgspec import Struct

from rules_core.crews.ladder import Ladder
from rules_core.crews.records import Crew, Honour, Service


class Served(Struct, frozen=True, tag="served", gc=False):
    """A battle, or a fate that was given after it."""

    service: Service


class Awarded(Struct, frozen=True, tag="awarded"):
    experience: int


class Honoured(Struct, frozen=True, tag="honoured"):
    honour: Honour


class HonourRemoved(Struct, frozen=True, tag="honour-removed"):
    name: str


class WeaponChosen(Struct, frozen=True, tag="weapon-chosen"):
    """Replaces the crew's honour of this name, so that it applies to another weapon."""

    honour: Honour


class Restated(Struct, frozen=True, tag="restated"):
    """The record becomes this, whatever it was."""

    crew: Crew


class LadderChanged(Struct, frozen=True, tag="ladder-changed"):
    ladder: Ladder


class Rejoined(Struct, frozen=True, tag="rejoined"):
    """After a loss, the surviving crew has a new machine, or the surviving machine a new crew."""


class Abandoned(Struct, frozen=True, tag="abandoned"):
    """The crew outlived this Titan, and went on in another."""


CareerStep: TypeAlias = (
    Served | Awarded | Honoured | HonourRemoved | WeaponChosen | Restated | LadderChanged | Rejoined | Abandoned
)
