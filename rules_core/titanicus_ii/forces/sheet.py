"""A force as its file gives it. Each call reads its own copy, so edits may change a sheet in place."""

from typing import Annotated

from msgspec import Meta, Struct

from rules_core.crews.records import CrewSheet
from rules_core.documents import Json, check_force, convert, to_json
from rules_core.refusal import Refusal
from rules_core.titanicus_ii.figures import Name

RULESET = "titanicus-ii"
GAME = "Adeptus Titanicus II"


class TitanSheet(Struct, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    id: Name
    card: Name
    name: Annotated[str, Meta(max_length=200)] | None = None
    weapons: dict[Name, Name | None] = {}  # By mount, where it differs from the card. None leaves a mount bare.
    values: Json = {}
    crew: CrewSheet | None = None

    @property
    def title(self) -> str:
        return self.name or self.card


class ForceSheet(Struct, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    ruleset: str = RULESET
    name: Annotated[str, Meta(max_length=200)] = ""
    allegiance: Name | None = None
    limit: Annotated[int, Meta(ge=0)] | None = None
    cards: Annotated[list[TitanSheet], Meta(max_length=200)] = []


def read_sheet(force: Json) -> ForceSheet:
    check_force(force)
    sheet = convert(force, ForceSheet, "The force")
    if sheet.ruleset != RULESET:
        raise Refusal("wrong_ruleset", f"The force is not for {GAME}. Set “ruleset” to {RULESET}, or pick another.")
    return sheet


def write_sheet(sheet: ForceSheet) -> Json:
    return {"ruleset": RULESET, "cards": []} | to_json(sheet)
