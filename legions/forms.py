"""The forms of the legion and force pages. The services judge what is typed in them."""

from typing import Any, cast

from django import forms
from django.contrib.auth.models import User
from django.db.models import QuerySet

from catalogues.models import Catalogue
from catalogues.selectors import catalogues_of
from legions.models import NAME_LENGTH, Force, Legion
from legions.selectors import classes_open_to, legions_of
from rules_core.documents import LARGEST_NUMBER, Json
from rules_core.registry import ruleset_named, rulesets

MOST_BUTTONS = 5


class _FirstByDefault(forms.ChoiceField):
    """A post that leaves it out means the first choice, which is the one that the page showed."""

    def to_python(self, value: Any) -> Any:
        return super().to_python(value) or next((key for key, _ in cast(Any, self.choices)), "")


def _choice_of(label: str, choices: list[tuple[str, str]]) -> forms.ChoiceField:
    """A question with only one answer is not asked, and one with a few takes one tap."""
    if len(choices) == 1:
        return forms.ChoiceField(choices=choices, initial=choices[0][0], disabled=True, widget=forms.HiddenInput)
    widget = forms.RadioSelect if len(choices) <= MOST_BUTTONS else forms.Select
    return _FirstByDefault(label=label, choices=choices, initial=choices[0][0], widget=widget)


def _catalogue_among(offered: QuerySet[Catalogue]) -> forms.Field:
    """A player who follows no club's catalogue is not asked."""
    return forms.ModelChoiceField(
        offered,
        label="Cards and prices",
        empty_label="The shipped catalogue",
        required=False,
        widget=forms.Select if offered.exists() else forms.HiddenInput,
    )


class CatalogueForm(forms.Form):
    def __init__(self, *args: Any, force: Force, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial = {"catalogue": force.catalogue_id}
        followed = catalogues_of(force.owner, ruleset=force.ruleset).values_list("pk", flat=True)
        # A clone may use a catalogue that its owner does not follow.
        self.fields["catalogue"] = _catalogue_among(Catalogue.objects.filter(pk__in=[*followed, force.catalogue_id]))


class NewLegionForm(forms.Form):
    name = forms.CharField(label="Legion’s name", max_length=NAME_LENGTH)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["ruleset"] = _choice_of("Game", [(game.id, game.name) for game in rulesets()])


class NewTitanForm(forms.Form):
    name = forms.CharField(label="Titan’s name", max_length=NAME_LENGTH)
    princeps = forms.CharField(label="Princeps (optional)", max_length=NAME_LENGTH, required=False)

    def __init__(self, *args: Any, legion: Legion, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["kind"] = _choice_of("Class", [(kind.value, kind.label) for kind in classes_open_to(legion)])
        self.order_fields(["name", "kind"])


class _LegionChoiceForm(forms.Form):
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
        self.fields["legion"] = _choice_of("Legion" if ruleset else "Game", choices)
        if self.initial.get("legion") not in self.legions:
            self.initial.pop("legion", None)
        self.fields["catalogue"] = _catalogue_among(catalogues_of(owner, ruleset=ruleset))

    def chosen_legion(self) -> Legion | None:
        return self.legions.get(self.cleaned_data["legion"])


class NewForceForm(_LegionChoiceForm):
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


class KeepRosterForm(_LegionChoiceForm):
    """The preview carries the force, so nothing is stored until the player agrees."""

    force = forms.JSONField(widget=forms.HiddenInput)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["catalogue"].widget = forms.HiddenInput()  # Chosen before the preview, which it priced.

    def offer_unknown(self, hint: str = "") -> None:
        self.fields["with_unknown"] = forms.JSONField(widget=forms.HiddenInput)
        label = "Keep unknown lines as custom items"
        self.fields["keep_unknown"] = forms.BooleanField(label=label, required=False, help_text=hint)


class UploadForm(forms.Form):
    file = forms.FileField(
        label="Roster file",
        required=False,
        help_text="From BattleScribe or New Recruit (.ros, .rosz, .json), or a force saved here. Up to 5 MB.",
    )
    text = forms.CharField(label="Or paste its text", required=False, widget=forms.Textarea({"rows": 7}))

    def __init__(self, *args: Any, owner: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["catalogue"] = _catalogue_among(catalogues_of(owner))

    def clean(self) -> None:
        file, text = self.cleaned_data.get("file"), self.cleaned_data.get("text")
        if file and text:
            raise forms.ValidationError("You gave both a file and text. Clear the text, or send it with no file.")
        if not file and not text and not self.errors:
            raise forms.ValidationError("There is no roster to read. Choose a file or paste its text.")
