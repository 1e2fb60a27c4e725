"""The organiser's form for house rules, the ladder and the club's own honours. An emptied row is removed."""

from typing import Any

import msgspec
from django.http import QueryDict

from rules_core.crews.picks import LIST_NAMES
from rules_core.crews.rules import DEADLINESS, KINDER, CrewRules
from rules_core.forms import Field, Option
from rules_core.refusal import Refusal
from sitekit.fields import read_field

SPARE_ROWS = 2
BONUSES = {
    "for_marching": "Experience for marching",
    "for_surviving": "Experience for surviving",
    "for_objectives": "Experience for each objective that its side achieves",
}


def rows_of(rules: CrewRules) -> dict[str, list[list[Field]]]:
    built = msgspec.to_builtins
    rungs: list[dict[str, Any]] = [*map(built, rules.ladder.rungs), *[{}] * SPARE_ROWS]
    honours: list[dict[str, Any]] = [*map(built, rules.added), *[{}] * SPARE_ROWS]
    switches = [
        Field(
            name="story_only", label="Story only: honours change nothing in play", kind="toggle", value=rules.story_only
        ),
        Field(name="free_choice", label="Free choice: pick with no 2D6 roll", kind="toggle", value=rules.free_choice),
    ]
    return {
        "switches": [switches],
        "house": [_house_row(rules)],
        "rungs": [_rung_row(index, rung) for index, rung in enumerate(rungs)],
        "honours": [_honour_row(index, honour) for index, honour in enumerate(honours)],
    }


def read_rules(rules: CrewRules, data: QueryDict) -> CrewRules:
    rows, held = rows_of(rules), {honour.name: msgspec.to_builtins(honour) for honour in rules.added}
    rungs = [rung for row in rows["rungs"] if (rung := _read(row, data))]
    if any(len(rung) < 2 for rung in rungs):
        raise Refusal("bad_ladder", "Each rung needs both its experience and a title. Empty both to remove it.")
    named = [honour for row in rows["honours"] if "name" in (honour := _read(row, data))]
    document = _read(rows["switches"][0] + rows["house"][0], data) | {
        "ladder": {"rungs": sorted(rungs, key=lambda rung: rung["experience"])},
        # An honour made through the API may say more than this form asks.
        "added": [held.get(honour["name"], {}) | {"list": "crew", "summary": ""} | honour for honour in named],
    }
    try:
        return msgspec.convert(document, CrewRules)
    except msgspec.ValidationError as error:
        raise Refusal("bad_rules", f"{error}. Shorten or mend that value.") from None


def _house_row(rules: CrewRules) -> list[Field]:
    losses = tuple(Option(value, label) for value, label in DEADLINESS.items())
    hint = f"Kinder rules: {DEADLINESS[KINDER.deadliness].lower()}."
    row = [
        Field(name="deadliness", label="Which losses kill the crew", options=losses, value=rules.deadliness, hint=hint)
    ]
    for name, label in BONUSES.items():
        hint = f"The book: 0. Kinder rules: {getattr(KINDER, name)}."
        row.append(Field(name=name, label=label, kind="number", value=getattr(rules, name), hint=hint))
    return row


def _rung_row(index: int, rung: dict[str, Any]) -> list[Field]:
    return [
        Field(name=f"rung{index}:experience", label="Experience", kind="number", value=rung.get("experience")),
        Field(name=f"rung{index}:title", label=f"Title {index + 1}", kind="text", value=rung.get("title")),
    ]


def _honour_row(index: int, honour: dict[str, Any]) -> list[Field]:
    lists = tuple(Option(key, label.capitalize()) for key, label in LIST_NAMES.items())
    return [
        Field(name=f"honour{index}:name", label="Name", kind="text", value=honour.get("name")),
        Field(name=f"honour{index}:list", label="List", options=lists, value=honour.get("list", "crew")),
        Field(name=f"honour{index}:summary", label="What it does", kind="text", value=honour.get("summary")),
    ]


def _read(row: list[Field], data: QueryDict) -> dict[str, Any]:
    values = {field.name.rpartition(":")[2]: read_field(field, data) for field in row}
    return {name: value for name, value in values.items() if value is not None}
