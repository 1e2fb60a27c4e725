"""An objective that an organiser adds to the campaign's battles."""

from django import forms

from rules_core.battle.objectives import MEASURES


class ObjectiveForm(forms.Form):
    name = forms.CharField(max_length=80)
    points = forms.IntegerField(
        label="Victory points", min_value=-999, max_value=999, help_text="Negative for a penalty."
    )
    per = forms.ChoiceField(label="Scored", choices=[(key, words.capitalize()) for key, words in MEASURES.items()])
    most = forms.IntegerField(
        label="Most times a side", min_value=1, max_value=99, required=False, help_text="Empty for no limit."
    )
    summary = forms.CharField(label="What it takes", max_length=300, required=False)
    secret = forms.BooleanField(label="Only for a side that chooses it in secret", required=False)
