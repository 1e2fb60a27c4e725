"""The sections of the settings page for a campaign's name, rounds, sides, scoring and veterans."""

from typing import Any

from django import forms
from django.utils.text import capfirst
from msgspec.structs import asdict

from campaign.settings import fields
from campaign.settings.sections import Section
from campaign.settings.services import rename_or_publish
from rules_core.campaign.events import MOST
from rules_core.campaign.settings import TIE_BREAKS, Scoring
from rules_core.documents import Json
from rules_core.names import counted

PAIRINGS = {"swiss": "Swiss: like meets like", "round-robin": "Round robin", "challenges": "Open challenges"}
TIE_CHOICES = [("", "None"), *((key, capfirst(label)) for key, label in TIE_BREAKS.items())]
SCORES = {
    "win": "A win",
    "draw": "A draw",
    "loss": "A loss",
    "bye": "A bye",
    "per_vp": "Each VP scored",
    "walkover_vp": "VP for a bye or forfeit",
}
TIE_FIELDS = {"tie_1": "First", "tie_2": "Second", "tie_3": "Third", "tie_4": "Fourth"}


class NameSection(Section):
    key, title, layout = "campaign", "Name and visitors", "campaign/settings/name.html"
    name, public = fields.NAME, fields.PUBLIC

    def current(self) -> dict[str, Any]:
        return {"name": self.actor.campaign.name, "public": self.actor.campaign.public}

    def summary(self) -> str:
        return "Public" if self.initial["public"] else "Members only"

    def save(self) -> None:
        rename_or_publish(actor=self.actor, **self.cleaned_data)


class RoundsSection(Section):
    key, title = "rounds", "Rounds"
    rounds, limits = fields.ROUNDS, fields.LIMITS
    pairing = forms.ChoiceField(choices=list(PAIRINGS.items()))
    challenges = fields.switch(
        "Players may challenge each other", "A challenge is an extra game. It counts once the opponent accepts it."
    )
    challenges_a_round = forms.IntegerField(
        label="Challenges that give points, each round",
        help_text="A player’s further ones are for experience alone. Leave empty for all.",
        min_value=0,
        max_value=999,
        required=False,
    )

    def summary(self) -> str:
        length = counted(self.settings.rounds, "round") if self.settings.rounds else "No set end"
        return f"{length} · {PAIRINGS[self.settings.pairing].partition(':')[0]}"

    def changes(self) -> Json:
        typed = self.cleaned_data
        return typed | {"challenges": typed["challenges"] or typed["pairing"] == "challenges"}


class SidesSection(Section):
    key, title = "sides", "Sides"
    sides = fields.SIDES
    war = fields.switch("A war: one of the sides wins, and not a player")
    hide_ladder = fields.switch("Hide the ladder from all but organisers")

    def clean_war(self) -> bool:
        if self.cleaned_data["war"] and "sides" not in self.errors and len(self.cleaned_data["sides"]) < 2:
            raise forms.ValidationError("A war needs two sides or more. Name them above.")
        return bool(self.cleaned_data["war"])

    def summary(self) -> str:
        return (" v " if self.settings.at_war else ", ").join(self.settings.sides) or "None"


class ScoringSection(Section):
    key, title, layout = "scoring", "Scoring", "campaign/settings/scoring.html"
    house = Scoring()

    def __init__(self, data: Any, **context: Any) -> None:
        super().__init__(data, **context)
        for name, label in SCORES.items():
            self.fields[name] = forms.IntegerField(label=label, min_value=-MOST, max_value=MOST)
        self.fields["per_vp"].required = False
        for name, label in TIE_FIELDS.items():
            self.fields[name] = forms.ChoiceField(label=label, choices=TIE_CHOICES, required=False)

    def current(self) -> dict[str, Any]:
        scoring = self.settings.scoring
        return asdict(scoring) | dict(zip(TIE_FIELDS, scoring.tie_breaks, strict=False))

    def score_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in SCORES]

    def tie_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in TIE_FIELDS]

    def summary(self) -> str:
        scoring = self.settings.scoring
        per_vp = f" · {scoring.per_vp} a VP" if scoring.per_vp else ""
        return f"Win {scoring.win} · draw {scoring.draw} · loss {scoring.loss}{per_vp}"

    def changes(self) -> Json:
        typed = self.cleaned_data
        tie_breaks = list(dict.fromkeys(typed[name] for name in TIE_FIELDS if typed[name]))
        return {"scoring": {name: typed[name] or 0 for name in SCORES} | {"tie_breaks": tie_breaks}}


class VeteransSection(Section):
    key, title = "veterans", "Veterans"
    veterans = fields.VETERAN_CREWS

    def summary(self) -> str:
        return "Welcome" if self.settings.veterans == "welcome" else "Every crew starts at 0"

    def changes(self) -> Json:
        return {"veterans": self.cleaned_data["veterans"] or self.settings.veterans}
