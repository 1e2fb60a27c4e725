"""Reads the forms about a pairing."""

from collections.abc import Mapping
from typing import Any, cast
from urllib.parse import urlencode

from django.http import QueryDict

from campaign.pairing_sheet import PairingSheet
from campaign.services.reporting import check_scores
from rules_core.forms import Field
from rules_core.refusal import Refusal
from sitekit.fields import read_field


def read_marching(sheet: PairingSheet, data: QueryDict) -> dict[int, list[str]]:
    """`chosen` names the members whose units were offered, since a browser sends nothing for an unticked box."""
    offered = (number for number in sheet.fixture.members if str(number) in data.getlist("chosen"))
    return {number: data.getlist(f"march-{number}") for number in offered}


def read_options(sheet: PairingSheet, data: QueryDict) -> dict[str, Any]:
    fields = (field for field in sheet.campaign.game.battles.start_fields() if field.name in data)
    return {field.name: value for field in fields if (value := read_field(field, data))}


def marching_query(marching: Mapping[int, list[str]], options: Mapping[str, Any]) -> str:
    units = {f"march-{number}": ids for number, ids in marching.items()}
    return urlencode({"chosen": list(marching), **units, **options}, doseq=True)


def read_scores(sheet: PairingSheet, data: QueryDict) -> tuple[int, int] | None:
    labels = enumerate(sheet.labels.values())
    fields = (Field(name=f"score_{team}", label=f"Score of {label}", kind="number") for team, label in labels)
    first, second = (cast(int | None, read_field(field, data)) for field in fields)
    check_scores(first, second)
    if first is None and second is None:
        return None
    if first is None or second is None:
        raise Refusal("no_scores", "One score is missing. Give both.")
    return first, second
