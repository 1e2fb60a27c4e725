"""A mission's card. A battle keeps a copy, so a new field needs a default."""

import re
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from rules_core.boons import Boon
from rules_core.missions.deployment import Deployment
from rules_core.missions.objectives import MAX_OBJECTIVES, Objective, Objectives, Round

Source: TypeAlias = Literal["ours", "rulebook", "blank", "house"]
Name: TypeAlias = Annotated[str, Meta(min_length=1, max_length=120)]
Picks: TypeAlias = Annotated[int, Meta(ge=1, le=MAX_OBJECTIVES)]
Allowance: TypeAlias = Annotated[int, Meta(ge=0, le=99)]

LONGEST_TEXT = 8000
_CREDITS: dict[Source, str] = {
    "ours": "A Titan Ledger mission, and not an official one",
    "rulebook": "From the rulebook",
    "blank": "A published mission, to fill in from your book",
    "house": "A club’s own",
}


class BattlefieldEffect(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    name: Annotated[str, Meta(min_length=1, max_length=80)]
    text: Annotated[str, Meta(max_length=1000, title="What it does")] = ""
    boons: Annotated[tuple[Boon, ...], Meta(max_length=10, title="Effects on every unit")] = ()
    stratagem: Annotated[str, Meta(max_length=120, description="A table-wide one that runs for both sides.")] = ""


class Mission(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """A name is enough. With no objectives, the scores are typed."""

    name: Name
    summary: Annotated[str, Meta(max_length=300, description="One line, for lists.")] = ""
    text: Annotated[str, Meta(max_length=LONGEST_TEXT, description="Its story and rules.")] = ""
    rounds: Annotated[Round | None, Meta(description="Empty if it has no fixed length.")] = None
    objectives: Objectives = ()
    secrets_each: Annotated[Picks | None, Meta(title="Secret objectives that each side takes")] = None
    effects: Annotated[tuple[BattlefieldEffect, ...], Meta(max_length=10, title="Battlefield effects")] = ()
    deployment: Deployment | None = None
    stratagem_points: Annotated[Allowance | None, Meta(description="A side’s, in place of the battle level’s.")] = None
    most_titans: Annotated[Allowance | None, Meta(title="Most Titans a side")] = None
    picture: Annotated[str, Meta(max_length=32, pattern="^[0-9a-f]*$", description="Its name on the site.")] = ""
    source: Source = "house"
    sources: dict[str, Source] = {}  # The fields of a shipped mission that a club has changed.
    retired: bool = False

    @property
    def key(self) -> str:
        """Its name as options spell it: `titanic-clash`."""
        return "-".join(re.findall(r"[^\W_]+", self.name.casefold()))

    @property
    def typed(self) -> bool:
        """Whether it has scoring that nobody has entered, so that the end of the battle asks for the scores."""
        return not self.objectives and self.source in ("blank", "house")

    @property
    def unfilled(self) -> bool:
        return self.source == "blank" and not self.sources

    @property
    def ready_to_play(self) -> bool:
        """Not a blank that nobody has filled in, nor the one that stands for having no mission."""
        return bool(self.objectives or self.sources) or self.source in ("house", "rulebook")

    @property
    def stands_for_none(self) -> bool:
        """Whether choosing it means playing with no mission."""
        return not (self.ready_to_play or self.unfilled)

    @property
    def has_parts(self) -> bool:
        """Whether red and blue score differently."""
        return any(each.side for each in self.objectives)

    @property
    def credit(self) -> str:
        if self.source == "blank" and self.sources:
            return "A published mission, as a club has entered it"
        return _CREDITS[self.source] + (", with a club’s changes" if self.sources else "")

    @property
    def boons(self) -> tuple[Boon, ...]:
        return tuple(boon for effect in self.effects for boon in effect.boons)

    def secrets_for(self, side: str) -> tuple[Objective, ...]:
        return tuple(each for each in self.objectives if each.secret and each.open_to(side))


def name_of(mission: object) -> str | None:
    """For a `start` entry's `mission` that may not have been checked yet."""
    name = mission.get("name") if isinstance(mission, dict) else mission
    return name if isinstance(name, str) else None
