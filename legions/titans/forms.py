"""The forms that found a legion and add a Titan."""

from typing import Any

from django import forms

from legions.form_fields import choice_field
from legions.models import NAME_LENGTH, Legion
from legions.titans.selectors import classes_open_to
from rules_core.registry import rulesets


class NewLegionForm(forms.Form):
    name = forms.CharField(label="Legion’s name", max_length=NAME_LENGTH)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["ruleset"] = choice_field("Game", [(game.id, game.name) for game in rulesets()])


class NewTitanForm(forms.Form):
    name = forms.CharField(label="Titan’s name", max_length=NAME_LENGTH)
    princeps = forms.CharField(label="Princeps (optional)", max_length=NAME_LENGTH, required=False)

    def __init__(self, *args: Any, legion: Legion, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["kind"] = choice_field("Class", [(kind.value, kind.label) for kind in classes_open_to(legion)])
        self.order_fields(["name", "kind"])
