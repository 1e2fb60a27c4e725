"""The forms for a campaign's name, rounds and scoring."""

import re
from typing import Any

import msgspec
from django import forms
from django.utils.text import capfirst

from campaign.dashboard.figures import TIE_BREAKS
from campaign.models import NAME_LENGTH
from rules_core.campaign.events import MOST
from rules_core.campaign.settings import Settings

PAIRINGS = {"swiss": "Swiss: like meets like", "round-robin": "Round robin", "challenges": "Open challenges"}
VETERANS = {"welcome": "Welcome, with their experience", "fresh": "No: every crew starts at 0"}
TIE_CHOICES = [("", "None"), *((key, capfirst(label)) for key, label in TIE_BREAKS.items())]
SCORES = {"win": "A win", "draw": "A draw", "loss": "A loss", "bye": "A bye", "walkover_vp": "VP for a bye or forfeit"}
TIE_FIELDS = {"tie_1": "First", "tie_2": "Second", "tie_3": "Third", "tie_4": "Fourth"}


class RulesForm(forms.Form):
    name = forms.CharField(label="Campaign name", max_length=NAME_LENGTH)
    rounds = forms.IntegerField(min_value=1, max_value=999, required=False, help_text="Leave empty for no set end.")
    limits = forms.CharField(
        label="Points limit",
        max_length=5000,
        required=False,
        help_text="One figure, or one a round, as in 1250, 1500, 1750. The last holds for later rounds.",
    )
    pairing = forms.ChoiceField(choices=list(PAIRINGS.items()), required=False)
    sides = forms.CharField(max_length=1000, required=False, help_text="If any, as in Loyalists, Traitors.")
    war = forms.BooleanField(label="A war: one of the sides wins, and not a player", required=False)
    hide_ladder = forms.BooleanField(label="Hide the ladder from all but organisers", required=False)
    veterans = forms.ChoiceField(choices=list(VETERANS.items()), required=False)
    challenges = forms.BooleanField(
        label="Players may challenge each other",
        help_text="A challenge is an extra game. It counts once the opponent accepts it.",
        initial=True,
        required=False,
    )
    challenges_a_round = forms.IntegerField(
        label="Challenges that give points, each round",
        help_text="A player’s further ones are for experience alone. Leave empty for all.",
        min_value=0,
        max_value=999,
        required=False,
    )
    public = forms.BooleanField(label="Public: anyone with the link can watch", required=False)

    def clean_limits(self) -> list[int]:
        typed = re.sub(r"(?<!\d)(\d{1,2})[,.](\d{3})(?!\d)", r"\1\2", self.cleaned_data["limits"])  # 1,250 is one.
        figures = re.findall(r"[^\s,;/]+", typed)
        if wrong := [figure for figure in figures if not re.fullmatch(r"[1-9][0-9]{0,4}", figure)]:
            raise forms.ValidationError(f"“{wrong[0]}” is not a limit. Give whole numbers from 1 to {MOST:,}.")
        return [int(figure) for figure in figures]

    def clean_sides(self) -> list[str]:
        names = (" ".join(name.split()) for name in re.split("[,;]", self.cleaned_data["sides"]))
        sides = list({name.casefold(): name for name in names if name}.values())
        if len(sides) > 8 or any(len(side) > 40 for side in sides):
            raise forms.ValidationError("Give at most 8 sides of up to 40 characters, with commas between them.")
        return sides

    def clean_war(self) -> bool:
        if self.cleaned_data["war"] and "sides" not in self.errors and len(self.cleaned_data["sides"]) < 2:
            raise forms.ValidationError("A war needs two sides or more. Name them under Sides.")
        return bool(self.cleaned_data["war"])

    def chosen(self) -> dict[str, Any]:
        typed = self.cleaned_data
        war = {"war": typed["war"], "hide_ladder": typed["hide_ladder"]}
        return {name: typed[name] for name in ("rounds", "limits", "pairing", "sides", "veterans") if typed[name]} | war

    def settings(self) -> Settings:
        challenges = self.cleaned_data["challenges"] or self.cleaned_data["pairing"] == "challenges"
        cap = self.cleaned_data.get("challenges_a_round")
        return msgspec.convert(self.chosen() | {"challenges": challenges, "challenges_a_round": cap}, Settings)


class SettingsForm(RulesForm):
    def __init__(self, data: Any, *, current: Settings, **initial: object) -> None:
        initial |= msgspec.structs.asdict(current) | msgspec.structs.asdict(current.scoring)
        initial |= {"limits": ", ".join(map(str, current.limits)), "sides": ", ".join(current.sides)}
        super().__init__(data, initial=initial | dict(zip(TIE_FIELDS, current.scoring.tie_breaks, strict=False)))
        for name, label in SCORES.items():
            self.fields[name] = forms.IntegerField(label=label, min_value=-MOST, max_value=MOST)
        for name, label in TIE_FIELDS.items():
            self.fields[name] = forms.ChoiceField(label=label, choices=TIE_CHOICES, required=False)

    def general_fields(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if field.name not in SCORES | TIE_FIELDS]

    def score_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in SCORES]

    def tie_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in TIE_FIELDS]

    def chosen(self) -> dict[str, Any]:
        typed = self.cleaned_data
        tie_breaks = list(dict.fromkeys(typed[name] for name in TIE_FIELDS if typed[name]))
        scoring = {name: typed[name] for name in SCORES} | {"tie_breaks": tie_breaks}
        return super().chosen() | {"scoring": scoring}
