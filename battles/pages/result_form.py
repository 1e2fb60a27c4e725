"""The form for a result alone: two scores, then each loss and its killer. `battles/result_fields.html` draws it."""

from collections.abc import Mapping
from typing import Any, cast

from django.http import QueryDict
from msgspec.structs import replace

from battles.pages.offers import killer_field
from rules_core.battle.log import Log
from rules_core.battle.state import Unit
from rules_core.forms import Field
from sitekit.fields import read_field, refilled


def score_field(side: str, label: str) -> Field:
    return Field(name=f"score:{side}", label=label, kind="number")


def read_score(side: str, label: str, data: QueryDict) -> int | None:
    return cast(int | None, read_field(score_field(side, label), data))


def read_losses(log: Log[Any], data: QueryDict) -> dict[str, str | None]:
    lost = [unit for unit in log.state.units.values() if unit.id in data.getlist("destroyed")]
    return {unit.id: cast(str | None, read_field(_killer_field(log, unit), data)) for unit in lost}


def result_sides(log: Log[Any] | None, labels: Mapping[str, str], data: QueryDict) -> list[dict[str, Any]]:
    """`labels` is by side. With no log there are no units, only scores."""
    ticked = data.getlist("destroyed")
    return [
        {
            "score": refilled(score_field(side, label), data),
            "units": [
                (unit, unit.id in ticked, refilled(_killer_field(log, unit), data))
                for unit in log.state.units.values()
                if unit.side == side
            ]
            if log
            else [],
        }
        for side, label in labels.items()
    ]


def _killer_field(log: Log[Any], unit: Unit[Any]) -> Field:
    """Friends are left out: a kill by one earns what an unknown killer does."""
    field = killer_field(log, unit)
    return replace(field, name=f"by:{unit.id}", options=tuple(option for option in field.options if not option.detail))
