"""Objectives that an organiser writes, for any game."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from rules_core.names import name_key
from rules_core.refusal import Refusal

Measure: TypeAlias = Literal["claim", "enemy-destroyed", "own-destroyed", "own-surviving"]
MEASURES: dict[Measure, str] = {
    "claim": "each time that it is claimed",
    "enemy-destroyed": "for each enemy unit destroyed",
    "own-destroyed": "for each own unit destroyed",
    "own-surviving": "for each own unit that survives",
}
MAX_OBJECTIVES = 30


class Objective(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    name: Annotated[str, Meta(min_length=1, max_length=80)]
    points: Annotated[int, Meta(ge=-999, le=999)]
    per: Measure = "claim"
    most: Annotated[int, Meta(ge=1, le=99)] | None = None  # Times that one side can score it.
    secret: bool = False  # It counts only for a side that chose it, with a `secret` entry.
    summary: Annotated[str, Meta(max_length=300)] = ""

    @property
    def terms(self) -> str:
        limit = "" if self.most is None else ", once at most" if self.most == 1 else f", up to {self.most} times"
        return f"{self.points:+} VP {MEASURES[self.per]}{limit}"


Objectives: TypeAlias = Annotated[tuple[Objective, ...], Meta(max_length=MAX_OBJECTIVES)]


def check_objectives(objectives: Iterable[Objective]) -> None:
    seen: Counter[str] = Counter()
    for objective in objectives:
        key = name_key(objective.name)
        seen[key] += 1
        if not key:
            raise Refusal("bad_objective", f"“{objective.name}” cannot name an objective. Use letters or digits.")
        if seen[key] > 1:
            raise Refusal("bad_objective", f"There is already an objective “{objective.name}”. Give each its own name.")
