"""A crew's record, and what one battle adds to it."""

from typing import Annotated, Literal, TypeAlias

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import replace

from rules_core.crews.ladder import LADDER, Ladder
from rules_core.names import name_key

HonourList: TypeAlias = Literal["crew", "commander", "upgrade"]


class Berth(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A crew's machine, as far as honours need to know it."""

    faction: str = "imperial"
    tags: tuple[str, ...] = ()  # Its class: scout, emperor, mekboy-gargant or mega-gargant.
    mounts: dict[str, str] = {}  # Each weapon's name, by mount.

    def mount_named(self, written: str) -> str | None:
        """The mount that `written` names, directly or by its weapon. If it is empty, the first mount."""
        key = name_key(written, ignoring=("arm",))
        return next(
            (mount for mount, name in self.mounts.items() if key in ("", name_key(mount), name_key(name))), None
        )


class Honour(Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: Annotated[str, Meta(min_length=1, max_length=80)]
    list: HonourList
    summary: Annotated[str, Meta(max_length=500)] = ""
    faction: str = ""  # Whose lists hold it. A club's own honour has none.
    repeatable: bool = False
    only_for: str = ""  # The class of machine that alone may take it, as a tag of its `Berth`.
    not_for: str = ""  # A class that may not.
    escape: Annotated[int, Meta(ge=1, le=6)] | None = None  # The D6 score that saves the crew of a destroyed machine.
    commander_only: bool = False  # That escape saves the commander alone.
    names_weapon: bool = False
    lost_with_weapon: bool = False
    weapon: str = ""  # The mount that its holder named.

    def __str__(self) -> str:
        return f"{self.name} ({self.weapon})" if self.weapon else self.name

    def saves_from(self, fate: "Fate") -> bool:
        """A crew ejects only from a machine that is destroyed. A commander's own plan works however he would die."""
        return not fate.crew_lives if self.commander_only else fate.escapable


class WrittenCrew(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A crew as a force file gives it. An honour for one weapon names its mount: `Accurate (left)`."""

    experience: Annotated[int, Meta(ge=0)] = 0
    honours: tuple[str, ...] = ()
    spent: Annotated[int, Meta(ge=0)] = 0
    added: tuple[Honour, ...] = ()  # The definitions of any of its honours that no book lists.
    granted: Annotated[int, Meta(ge=0)] = 0  # As in a `Crew`.


class Crew(Struct, frozen=True, omit_defaults=True):
    """The skills of the crew and their commander, and the upgrades of their machine."""

    experience: int = 0
    honours: tuple[Honour, ...] = ()
    spent: int = 0  # Honours lost with a weapon. They are not rolled for again.
    bought: bool = False  # Its honours were paid for in points, so it gathers no experience.
    granted: int = 0  # How many honours a campaign gave it, beyond those that its experience earns by the book.

    def beyond(self, ladder: Ladder) -> int:
        """How many more honours it holds than its experience earns."""
        return max(0, len(self.honours) - ladder.honours_at(self.experience))

    @property
    def unearned(self) -> int:
        """How many of its honours were neither earned, bought nor granted."""
        return 0 if self.bought else max(0, self.beyond(LADDER) - self.granted)

    def granted_all(self, *, but: int = 0) -> "Crew":
        """With a right to all its honours, but so many."""
        return self if self.bought else replace(self, granted=max(0, self.beyond(LADDER) - but))

    def under(self, ladder: Ladder) -> "Crew":
        """With a right to what a club's own ladder gives for its experience."""
        return self.granted_all(but=min(self.unearned, self.beyond(ladder)))

    def honoured(self, honour: Honour) -> "Crew":
        return replace(self, honours=(*self.honours, honour))

    @property
    def way_out(self) -> Honour | None:
        return next((honour for honour in self.honours if honour.escape), None)

    @property
    def written(self) -> WrittenCrew:
        added = dict.fromkeys(replace(honour, weapon="") for honour in self.honours if not honour.faction)
        return WrittenCrew(self.experience, tuple(map(str, self.honours)), self.spent, tuple(added), self.granted)


class Fate(Struct, frozen=True, omit_defaults=True):
    """A way of being destroyed, and whether the crew or the machine survives it."""

    id: str
    label: str
    crew_lives: bool = False
    machine_survives: bool = False
    still_standing: bool = False  # A worse fate may yet follow.

    @property
    def escapable(self) -> bool:
        return not self.crew_lives and not self.machine_survives

    @property
    def toll(self) -> str:
        """What it costs, in words."""
        crew = "Crew live" if self.crew_lives else "Crew die"
        return f"{crew}, machine {'survives' if self.machine_survives else 'lost'}"


class Service(Struct, frozen=True, kw_only=True):
    """A unit's part in one battle."""

    earned: int
    destroyed: bool = False
    fate: Fate | None = None  # None for a destroyed unit until the players say.
    escaped: bool = False
    blown_off: tuple[str, ...] = ()  # The weapons gone for good: by mount, and as any honour names them.
    commander_lost: bool = False  # Killed while the machine fought on.
    # Set for a unit destroyed in any battle but 1.0.0's, which capped even a crew that lost nothing.
    cut_only_by_loss: bool | UnsetType = UNSET


FATES = {
    fate.id: fate
    for fate in (
        Fate("fell", "Fell"),
        Fate("meltdown", "Reactor meltdown"),
        Fate("blown-up", "Blown up"),
        Fate("crew-killed", "Crew killed", machine_survives=True),
    )
}
