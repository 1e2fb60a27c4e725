"""The organiser's forms about crews: the campaign's rules for them, and an award of experience."""

from typing import Any

import msgspec
from django import forms

from campaign.journal import REASON_LENGTH
from rules_core.campaign.events import MOST
from rules_core.crews.picks import LIST_NAMES
from rules_core.crews.rules import DEADLINESS, KINDER, CrewRules
from rules_core.documents import LARGEST_NUMBER, convert
from rules_core.refusal import Refusal

SPARE_ROWS = 2


class ExperienceForm(forms.Form):
    experience = forms.IntegerField(min_value=-MOST, max_value=MOST, help_text="Negative takes it away.")
    reason = forms.CharField(label="Reason, which the club can read", max_length=REASON_LENGTH, required=False)


def _bonus(label: str, kinder: int) -> forms.IntegerField:
    hint = f"The book: 0. Kinder rules: {kinder}."
    return forms.IntegerField(label=label, help_text=hint, min_value=0, max_value=99, required=False)


class CrewRulesForm(forms.Form):
    """Besides these fields, it has a row for each rung of the ladder and each of the club's own honours."""

    story_only = forms.BooleanField(label="Story only: honours change nothing in play", required=False)
    free_choice = forms.BooleanField(label="Free choice: pick with no 2D6 roll", required=False)
    deadliness = forms.ChoiceField(
        label="Which losses kill the crew",
        choices=list(DEADLINESS.items()),
        help_text=f"Kinder rules: {DEADLINESS[KINDER.deadliness].lower()}.",
        required=False,
    )
    for_marching = _bonus("Experience for marching", KINDER.for_marching)
    for_surviving = _bonus("Experience for surviving", KINDER.for_surviving)
    for_objectives = _bonus("Experience for each objective that its side achieves", KINDER.for_objectives)

    def __init__(self, data: Any, *, rules: CrewRules) -> None:
        super().__init__(data, initial=msgspec.structs.asdict(rules))
        self.held = {honour.name: msgspec.to_builtins(honour) for honour in rules.added}
        self.general = list(self)
        lists = [(key, label.capitalize()) for key, label in LIST_NAMES.items()]
        self.rungs = [
            self._row(
                f"rung{index}",
                rung,
                experience=forms.IntegerField(label="Experience", min_value=0, max_value=LARGEST_NUMBER),
                title=forms.CharField(label=f"Title {index + 1}", max_length=80),
            )
            for index, rung in enumerate([*rules.ladder.rungs, *[None] * SPARE_ROWS])
        ]
        self.honours = [
            self._row(
                f"honour{index}",
                honour,
                name=forms.CharField(label="Name", max_length=80),
                list=forms.ChoiceField(label="List", choices=lists),
                summary=forms.CharField(label="What it does", max_length=500),
            )
            for index, honour in enumerate([*rules.added, *[None] * SPARE_ROWS])
        ]

    def _row(self, prefix: str, current: object, **fields: forms.Field) -> list[forms.BoundField]:
        for name, field in fields.items():
            field.required, field.initial = False, getattr(current, name, None)
            self.fields[f"{prefix}:{name}"] = field
        return [self[f"{prefix}:{name}"] for name in fields]

    def rules(self) -> CrewRules:
        """An emptied row is left out."""
        rungs = [rung for row in self.rungs if (rung := self._filled(row))]
        if any(len(rung) < 2 for rung in rungs):
            raise Refusal("bad_ladder", "Each rung needs both its experience and a title. Empty both to remove it.")
        named = [honour for row in self.honours if "name" in (honour := self._filled(row))]
        document = self._filled(self.general) | {
            "ladder": {"rungs": sorted(rungs, key=lambda rung: rung["experience"])},
            # An honour made through the API may say more than this form asks.
            "added": [self.held.get(each["name"], {}) | {"list": "crew", "summary": ""} | each for each in named],
        }
        return convert(document, CrewRules, "The rules for crews")

    def _filled(self, row: list[forms.BoundField]) -> dict[str, Any]:
        values = {field.name.rpartition(":")[2]: self.cleaned_data[field.name] for field in row}
        return {name: value for name, value in values.items() if value not in (None, "")}
