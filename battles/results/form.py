"""The form for a result alone: two scores, each loss and its killer, and whatever else the game asks.

`battles/results/fields.html` draws it.
"""

from collections.abc import Mapping
from typing import Any, cast

from django.http import QueryDict
from msgspec.structs import replace

from battles.forms.offers import Offer, killer_field
from battles.results.entries import closing_forms, stated_loss
from rules_core.battle.state import Unit
from rules_core.documents import Json
from rules_core.engine.log import Log
from rules_core.forms import EntryForm, Field
from sitekit.fields import read_field, refilled


def score_field(side: str, label: str) -> Field:
    return Field(name=f"score:{side}", label=label, kind="number")


def read_score(side: str, label: str, data: QueryDict) -> int | None:
    return cast(int | None, read_field(score_field(side, label), data))


def read_losses(log: Log[Any], data: QueryDict) -> dict[str, str | None]:
    lost = [unit for unit in log.state.units.values() if unit.id in data.getlist("destroyed")]
    return {unit.id: cast(str | None, read_field(_killer_field(log, unit), data)) for unit in lost}


def read_not_lost(log: Log[Any], data: QueryDict) -> list[str]:
    """The losses that were unticked. One that was logged after the form was drawn is not among them."""
    unticked = set(data.getlist("logged")) - set(data.getlist("destroyed"))
    return [unit for unit in log.state.units if unit in unticked]


def result_sides(log: Log[Any] | None, labels: Mapping[str, str], data: QueryDict) -> list[dict[str, Any]]:
    """`labels` is by side. With no log there are no units, only scores."""
    return [
        {
            "score": refilled(score_field(side, label), data),
            "units": [_loss_row(log, unit, data) for unit in log.state.units.values() if unit.side == side]
            if log
            else [],
        }
        for side, label in labels.items()
    ]


def read_facts(log: Log[Any], data: QueryDict) -> list[Json]:
    facts = []
    for form in closing_forms(log):
        pairs = zip(form.fields, _own_fields(form), strict=True)
        if given := {field.name: value for field, own in pairs if (value := read_field(own, data)) is not None}:
            facts.append(form.entry | given)
    return facts


def result_facts(log: Log[Any] | None, data: QueryDict) -> list[dict[str, Any]]:
    """The game's own questions, under their headings. A heading is open once something under it is filled in."""
    headings: dict[str, list[list[Field]]] = {}
    for form in closing_forms(log) if log else ():
        fields = [refilled(field, data) if field.name in data else field for field in _own_fields(form)]
        headings.setdefault(form.label, []).append(fields)
    return [
        {
            "label": label,
            "forms": forms,
            "open": any(field.value for fields in forms for field in fields),
            "rare": all(field.rare for fields in forms for field in fields),
        }
        for label, forms in headings.items()
    ]


def _loss_row(log: Log[Any], unit: Unit[Any], data: QueryDict) -> dict[str, Any]:
    killer = _killer_field(log, unit)
    if unit.loss and unit.loss.by:  # A report that names no killer contradicts none, so that is not offered.
        killer = replace(killer, value=unit.loss.by, options=tuple(each for each in killer.options if each.value))
    return {
        "unit": unit,
        "ticked": unit.id in data.getlist("destroyed") or (unit.loss and unit.id not in data.getlist("logged")),
        "fixed": unit.loss and not stated_loss(log, unit.id),
        "killer": refilled(killer, data) if killer.name in data else killer,
    }


def _own_fields(form: EntryForm) -> list[Field]:
    """Named apart from those of every other form on the page."""
    ref = Offer(form, form.label).ref
    return [replace(field, name=f"{ref}:{field.name}") for field in form.fields]


def _killer_field(log: Log[Any], unit: Unit[Any]) -> Field:
    """Friends are left out: a kill by one earns what an unknown killer does."""
    field = killer_field(log, unit)
    return replace(field, name=f"by:{unit.id}", options=tuple(option for option in field.options if not option.detail))
