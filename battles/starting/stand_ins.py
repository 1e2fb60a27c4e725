"""An opponent who has no list here. The player counts what stands across the table, and the cards do the rest."""

from typing import Any

from django.http import QueryDict

from rules_core.documents import Json
from rules_core.forces import Machine
from rules_core.forms import Field, Option
from rules_core.refusal import Refusal
from rules_core.ruleset import Ruleset
from sitekit.fields import read_field

MOST_OF_A_KIND = 5
_USUAL_KINDS = 3  # The others are folded away.
_COUNTS = tuple(Option(str(count), str(count)) for count in range(MOST_OF_A_KIND + 1))


def count_fields(game: Ruleset[Any]) -> list[Field]:
    return [
        Field(
            name=f"enemy:{kind.value}",
            label=kind.label,
            value="0",
            options=_COUNTS,
            numeric=True,
            rare=place >= _USUAL_KINDS,
        )
        for place, kind in enumerate(game.forces.stand_in_kinds())
    ]


def read_stand_ins(game: Ruleset[Any], data: QueryDict) -> Json:
    units: list[Machine] = []
    for kind, field in zip(game.forces.stand_in_kinds(), count_fields(game), strict=True):
        count = read_field(field, data)
        for number in range(1, count + 1) if isinstance(count, int) else ():
            name = f"Enemy {kind.label}" + ("" if count == 1 else f" {number}")
            units.append(Machine(f"enemy{len(units) + 1}", name, kind.value))
    if not units:
        raise Refusal("no_units", "Tap how many of each kind your opponent has, so that your Titans have targets.")
    return game.forces.stand_ins("Opponent", units)
