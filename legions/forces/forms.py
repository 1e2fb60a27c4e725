"""The forms that start a force and choose its catalogue."""

from typing import Any

from django import forms
from django.contrib.auth.models import User

from catalogues.models import Catalogue
from catalogues.selectors import catalogues_of
from legions.form_fields import ProseField, catalogue_field, choice_field
from legions.limits import NOTES_LENGTH
from legions.models import NAME_LENGTH, Force, Legion
from legions.titans.selectors import legions_of
from rules_core.documents import LARGEST_NUMBER, Json
from rules_core.registry import ruleset_named, rulesets


class CatalogueForm(forms.Form):
    def __init__(self, *args: Any, force: Force, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial = {"catalogue": force.catalogue_id}
        followed = catalogues_of(force.owner, ruleset=force.ruleset).values_list("pk", flat=True)
        # A clone may use a catalogue that its owner does not follow.
        self.fields["catalogue"] = catalogue_field(Catalogue.objects.filter(pk__in=[*followed, force.catalogue_id]))


class NotesForm(forms.Form):
    notes = ProseField(
        widget=forms.Textarea,
        max_length=NOTES_LENGTH,
        required=False,
        help_text="Only you see them: never an opponent, an organiser or anyone with the force’s link.",
    )


class LegionChoiceForm(forms.Form):
    """Asks which game a force is for, and which legion it joins only if the player has several in that game."""

    def __init__(self, *args: Any, owner: User, ruleset: str | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        games = [ruleset_named(ruleset)] if ruleset else rulesets()
        kept = legions_of(owner).filter(ruleset__in=[game.id for game in games])
        self.legions = {str(legion.pk): legion for legion in kept}
        choices = []
        for game in games:
            own = [(key, legion.name) for key, legion in self.legions.items() if legion.ruleset == game.id]
            if len(own) > 1:
                choices += [(key, name if ruleset else f"{game.name} · {name}") for key, name in own]
            else:
                choices.append((own[0][0] if own else game.id, game.name))
        self.fields["legion"] = choice_field("Legion" if ruleset else "Game", choices)
        if self.initial.get("legion") not in self.legions:
            self.initial.pop("legion", None)
        self.fields["catalogue"] = catalogue_field(catalogues_of(owner, ruleset=ruleset))

    def chosen_legion(self) -> Legion | None:
        return self.legions.get(self.cleaned_data["legion"])


class NewForceForm(LegionChoiceForm):
    name = forms.CharField(
        label="Force’s name", max_length=NAME_LENGTH, required=False, help_text="You can name it later."
    )
    limit = forms.IntegerField(label="Points limit (optional)", min_value=1, max_value=LARGEST_NUMBER, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.order_fields(["legion", "name", "limit"])

    def document(self) -> Json:
        legion = self.chosen_legion()
        game = legion.game if legion else ruleset_named(self.cleaned_data["legion"])
        blank = game.forces.blank(self.cleaned_data["name"] or "New force")
        return blank | {"limit": limit} if (limit := self.cleaned_data["limit"]) else blank
