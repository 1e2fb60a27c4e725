"""The forms for a new campaign and a next season."""

from typing import Any

from django import forms
from msgspec.structs import asdict

from campaign.founding.starts import Start
from campaign.round_dates import check_dates
from campaign.settings import fields
from rules_core.campaign.crews.events import CrewRulesSet
from rules_core.campaign.events import OrganiserEvent
from rules_core.campaign.information import Dates, DatesSet
from rules_core.crews.rules import BY_THE_BOOK, KINDER
from rules_core.documents import Json
from rules_core.registry import ruleset_named, rulesets

CREW_RULES = {"suggested": "As suggested for the game", "kinder": "Kinder", "book": "The book’s"}
SELDOM_CHANGED = ("crews", "public")


class NewCampaignForm(forms.Form):
    """It asks only what its `start` leaves open."""

    name = fields.NAME
    ruleset = forms.ChoiceField(label="Game", choices=lambda: [(game.id, game.name) for game in rulesets()])
    sides, rounds, limits = fields.SIDES, fields.ROUNDS, fields.LIMITS
    first_day = fields.day("First round’s date", "Later rounds follow weekly.")
    veterans = fields.VETERAN_CREWS
    only_organises = fields.switch("I organise, and do not play")
    crews = forms.ChoiceField(
        label="Rules for crews",
        choices=list(CREW_RULES.items()),
        initial="suggested",
        required=False,
        help_text="By the book, experience comes mostly from kills, and a crew dies with its Titan. "
        "Kinder house rules, suggested for the 2018 game, let it outlive a fall and reward marching, surviving and "
        "objectives.",
    )
    public = fields.PUBLIC

    def __init__(self, data: Any, *, start: Start) -> None:
        super().__init__(data, initial=asdict(start.settings))
        self.start = start
        if not start.settings.sides:
            del self.fields["sides"]
        if start.earlier:
            del self.fields["ruleset"], self.fields["crews"]

    def main_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in SELDOM_CHANGED]

    def folded_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name in SELDOM_CHANGED]

    def clean_sides(self) -> list[str]:
        sides: list[str] = self.cleaned_data["sides"]
        if self.start.settings.war and len(sides) < 2:
            raise forms.ValidationError("A war needs two sides or more, with commas between them.")
        return sides

    def changes(self) -> Json:
        """To the settings of its start."""
        typed = self.cleaned_data
        answers = {name: typed[name] for name in ("sides", "rounds", "limits") if name in typed}
        return answers | {"veterans": typed["veterans"] or self.start.settings.veterans}

    def further_events(self) -> list[OrganiserEvent]:
        typed, events = self.cleaned_data, list[OrganiserEvent]()
        if typed["first_day"]:
            check_dates(dates := Dates(start=str(typed["first_day"])))
            events.append(DatesSet(dates))
        if "crews" in typed:
            suggested = ruleset_named(typed["ruleset"]).battles.suggested_crews
            crews = {"suggested": suggested, "kinder": KINDER}.get(typed["crews"], BY_THE_BOOK)
            events += [] if crews == BY_THE_BOOK else [CrewRulesSet(crews)]
        return events


class NextSeasonForm(forms.Form):
    name = fields.NAME
