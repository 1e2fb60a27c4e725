"""A force as its file gives it, with nothing looked up in the catalogue."""

from collections.abc import Iterator
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from rules_core.crews.records import WrittenCrew
from rules_core.documents import Json, to_json
from rules_core.force_rules.force_file import MAX_CARDS, read_as, without_nulls
from rules_core.force_rules.unsettled import Unsettled

RULESET = "titan-legions"
GAME = "Titan Legions (1994)"
Text: TypeAlias = Annotated[str, Meta(max_length=200)]


class UnitListing(Struct, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    id: Annotated[str, Meta(min_length=1, max_length=200)]
    name: Text = ""
    weapons: dict[Text, Text] = {}  # By mount.
    crew: WrittenCrew | None = None
    bought_honours: list[Text] = []  # For a one-off game, in place of its own crew.
    absent: bool = False  # It stays behind, while others of its card fight.


class CardListing(UnitListing, kw_only=True):
    """A card, which is also its first or only unit."""

    card: Text
    values: Json = {}  # In place of the catalogue's figures.
    company: Text = ""  # Its parent's id. Left out, it joins any that has room.
    mission: Text = ""
    others: list[UnitListing] = []  # The second and later Titans of a battlegroup, pair or mob.

    @property
    def units(self) -> list[UnitListing]:
        return [self, *self.others]


class ForceFile(Struct, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    ruleset: str = RULESET
    name: Text = ""
    limit: Annotated[int, Meta(ge=0)] = 0
    army: Text = ""  # Whose ally list applies. Left out, that of the first company.
    notes: str = ""
    cards: Annotated[list[CardListing], Meta(max_length=MAX_CARDS)] = []
    unsettled: Unsettled = []

    def units(self) -> Iterator[UnitListing]:
        for card in self.cards:
            yield from card.units


def read_force_file(force: Json) -> ForceFile:
    return read_as(force, ForceFile, RULESET, without_nulls)


def write_force_file(file: ForceFile) -> Json:
    """The force's JSON. What could not be read back is refused."""
    force = {"name": "", "cards": [], **to_json(file), "ruleset": RULESET}
    read_force_file(force)
    return force
