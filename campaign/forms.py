"""The forms of the campaign pages."""

from django import forms

from campaign.models import NAME_LENGTH
from rules_core.registry import rulesets


class NewCampaignForm(forms.Form):
    name = forms.CharField(label="Name", max_length=NAME_LENGTH)
    ruleset = forms.ChoiceField(label="Game", choices=lambda: [(game.id, game.name) for game in rulesets()])
    public = forms.BooleanField(label="Let anyone with its address watch", required=False)
