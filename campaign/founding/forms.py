"""The forms for a new campaign and a next season."""

from django import forms

from campaign.models import NAME_LENGTH
from campaign.settings.forms import RulesForm
from rules_core.campaign.armoury.events import EconomySet
from rules_core.campaign.armoury.prices import Economy
from rules_core.campaign.crews.events import CrewRulesSet
from rules_core.campaign.events import OrganiserEvent
from rules_core.campaign.settings import Configured
from rules_core.crews.rules import BY_THE_BOOK, KINDER
from rules_core.registry import ruleset_named, rulesets

CREW_RULES = {"suggested": "As suggested for the game", "kinder": "Kinder", "book": "The book’s"}


class NewCampaignForm(RulesForm):
    field_order = ["name", "ruleset", "only_organises"]
    ruleset = forms.ChoiceField(label="Game", choices=lambda: [(game.id, game.name) for game in rulesets()])
    crews = forms.ChoiceField(
        label="Rules for crews",
        choices=list(CREW_RULES.items()),
        initial="suggested",
        required=False,
        help_text="By the book, experience comes mostly from kills, and a crew dies with its Titan. "
        "Kinder house rules, suggested for the 2018 game, let it outlive a fall and reward marching, surviving and "
        "objectives.",
    )
    only_organises = forms.BooleanField(label="I organise, and do not play", required=False)
    damage = forms.BooleanField(label="Carry damage between battles", required=False)
    armoury = forms.BooleanField(label="Armoury points, for repairs and refits", required=False)
    territories = forms.BooleanField(label="Territories on a map", required=False)

    def first_events(self) -> list[OrganiserEvent]:
        economy = Economy(**{part: self.cleaned_data[part] for part in ("damage", "armoury", "territories")})
        suggested = ruleset_named(self.cleaned_data["ruleset"]).battles.suggested_crews
        crews = {"suggested": suggested, "kinder": KINDER}.get(self.cleaned_data["crews"], BY_THE_BOOK)
        return [
            Configured(self.settings()),
            *([] if economy == Economy() else [EconomySet(economy)]),
            *([] if crews == BY_THE_BOOK else [CrewRulesSet(crews)]),
        ]


class NextSeasonForm(forms.Form):
    name = forms.CharField(label="Campaign name", max_length=NAME_LENGTH)
