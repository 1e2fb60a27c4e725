"""Reads the forms about a pairing."""

from collections.abc import Mapping
from typing import Any, Literal, cast
from urllib.parse import urlencode

from django.http import QueryDict

from battles.pages.posts import number_in
from campaign.pairing_sheet import PairingSheet
from campaign.services.reporting import check_scores
from rules_core.forms import Field, Option
from rules_core.league.fixtures import Ruled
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


def read_scores(sheet: PairingSheet, data: QueryDict, prefix: str = "score") -> tuple[int, int] | None:
    first, second = (cast(int | None, read_field(field, data)) for field in _score_fields(sheet, prefix))
    check_scores(first, second)
    if first is None and second is None:
        return None
    if first is None or second is None:
        raise Refusal("no_scores", "One score is missing. Give both.")
    return first, second


def ruling_fields(sheet: PairingSheet) -> list[Field]:
    verdicts, contested = [], bool(sheet.teams[1])
    if sheet.fixture.claimed:
        verdicts.append(Option("stands", "The result stands"))
    if contested:
        verdicts.append(Option("scores", "Other scores"))
        for verdict, words in (("forfeit", "{} wins by forfeit"), ("bye", "{} gets a bye")):
            verdicts += [
                Option(f"{verdict}-{team}", words.format(name)) for team, name in enumerate(sheet.labels.values())
            ]
    verdicts.append(Option("void", "Void"))
    return [
        Field(name="verdict", label="Ruling", options=tuple(verdicts), required=True, value=verdicts[0].value),
        *(_score_fields(sheet, "ruled") if contested else ()),
        Field(name="reason", label="Reason", kind="text", required=True, hint="Everyone in the campaign can read it."),
    ]


def read_ruling(sheet: PairingSheet, data: QueryDict) -> tuple[Ruled, str]:
    choice, *_, reason = ruling_fields(sheet)
    verdict, _, winner = str(read_field(choice, data)).partition("-")
    scores = read_scores(sheet, data, "ruled")
    if (verdict == "scores") != (scores is not None):
        raise Refusal(
            "bad_ruling", "To set the scores, choose “Other scores” and give both. Otherwise leave them empty."
        )
    team = cast(Literal[0, 1], int(winner)) if winner else None
    ruling = Ruled(sheet.fixture.id, cast(Any, verdict), number_in(data, "version") or 0, scores, team)
    return ruling, str(read_field(reason, data))


def _score_fields(sheet: PairingSheet, prefix: str) -> list[Field]:
    labels = enumerate(sheet.labels.values())
    return [Field(name=f"{prefix}_{team}", label=f"Score of {label}", kind="number") for team, label in labels]
