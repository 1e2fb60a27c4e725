"""A crew's record, and what one battle adds to it."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

HonourList: TypeAlias = Literal["crew", "commander", "upgrade"]


class CrewSheet(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A crew as a force file gives it. An honour for one weapon names its mount: `Accurate (left)`."""

    experience: Annotated[int, Meta(ge=0)] = 0
    honours: tuple[str, ...] = ()


class Honour(Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: str
    list: HonourList
    escape: int | None = None  # The D6 score that saves the crew of a destroyed machine.
    weapon: str = ""  # The mount that its holder named.

    def __str__(self) -> str:
        return f"{self.name} ({self.weapon})" if self.weapon else self.name


class Crew(Struct, frozen=True, omit_defaults=True):
    """The skills of the crew and their commander, and the upgrades of their machine."""

    experience: int = 0
    honours: tuple[Honour, ...] = ()

    @property
    def way_out(self) -> Honour | None:
        return next((honour for honour in self.honours if honour.escape), None)

    @property
    def sheet(self) -> CrewSheet:
        return CrewSheet(self.experience, tuple(map(str, self.honours)))


class Fate(Struct, frozen=True, omit_defaults=True):
    """A way of being destroyed, and which half outlives it."""

    id: str
    label: str
    crew_lives: bool = False
    machine_survives: bool = False
    still_standing: bool = False  # A worse fate may yet follow.

    @property
    def escapable(self) -> bool:
        return not self.crew_lives and not self.machine_survives


class Service(Struct, frozen=True, kw_only=True):
    """A unit's part in one battle."""

    earned: int
    destroyed: bool = False
    fate: Fate | None = None  # None for a destroyed unit until the players say.
    escaped: bool = False


FATES = {
    fate.id: fate
    for fate in (
        Fate("fell", "Fell"),
        Fate("meltdown", "Reactor meltdown"),
        Fate("blown-up", "Blown up"),
        Fate("crew-killed", "Crew killed", machine_survives=True),
    )
}
