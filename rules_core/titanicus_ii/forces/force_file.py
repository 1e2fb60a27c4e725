"""A force as its file gives it, with nothing looked up in the catalogue."""

from typing import Annotated

from msgspec import Meta, Struct

from rules_core.crews.records import WrittenCrew
from rules_core.documents import Json, to_json
from rules_core.force_rules.force_file import MAX_CARDS, read_as
from rules_core.force_rules.unsettled import Unsettled
from rules_core.titanicus_ii.figures import Name

RULESET = "titanicus-ii"
GAME = "Adeptus Titanicus II"


class TitanListing(Struct, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    id: Name
    card: Name
    name: Annotated[str, Meta(max_length=200)] | None = None
    weapons: dict[Name, Name | None] = {}  # By mount, where it differs from the card. None leaves a mount bare.
    values: Json = {}
    crew: WrittenCrew | None = None

    @property
    def title(self) -> str:
        return self.name or self.card


class ForceFile(Struct, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    ruleset: str = RULESET
    name: Annotated[str, Meta(max_length=200)] = ""
    allegiance: Name | None = None
    limit: Annotated[int, Meta(ge=0)] | None = None
    notes: str = ""
    cards: Annotated[list[TitanListing], Meta(max_length=MAX_CARDS)] = []
    unsettled: Unsettled = []


def read_force_file(force: Json) -> ForceFile:
    return read_as(force, ForceFile, RULESET)  # Its nulls stay, since one leaves a mount bare.


def write_force_file(file: ForceFile) -> Json:
    return {"ruleset": RULESET, "cards": []} | to_json(file)
