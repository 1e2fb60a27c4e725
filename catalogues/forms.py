"""The form that starts a catalogue."""

from django import forms

from catalogues.models import NAME_LENGTH
from rules_core.registry import rulesets


class NewCatalogueForm(forms.Form):
    name = forms.CharField(label="Name", max_length=NAME_LENGTH, help_text="Your club’s, for example.")
    ruleset = forms.ChoiceField(
        label="Game",
        choices=lambda: [(game.id, game.name) for game in rulesets()],
        initial=lambda: rulesets()[0].id,
        widget=forms.RadioSelect,
    )
