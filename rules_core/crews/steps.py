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
    """An honour that the crew holds now names this one's weapon."""

    honour: Honour


class Restated(Struct, frozen=True, tag="restated"):
    """The record becomes this, whatever it was."""

    crew: Crew


class LadderChanged(Struct, frozen=True, tag="ladder-changed"):
    ladder: Ladder


class Rejoined(Struct, frozen=True, tag="rejoined"):
    """The half that outlived a loss has a new other half."""


class Abandoned(Struct, frozen=True, tag="abandoned"):
    """The crew outlived this Titan, and went on in another."""


CareerStep: TypeAlias = (
    Served | Awarded | Honoured | HonourRemoved | WeaponChosen | Restated | LadderChanged | Rejoined | Abandoned
)
