"""The forms that upload a roster and keep it."""

from typing import Any

from django import forms
from django.contrib.auth.models import User

from catalogues.models import Catalogue
from catalogues.selectors import catalogues_of
from legions.forces.forms import LegionChoiceForm
from legions.form_fields import catalogue_field
from legions.rosters.sources import MOST_CARRIED
from rules_core.documents import convert
from rules_core.refusal import Refusal
from rules_core.rosters import Answers


def _previewed_catalogue() -> forms.Field:
    """The one that priced the preview. A force's file may name one that its new owner does not follow."""
    return forms.ModelChoiceField(Catalogue.objects.all(), required=False, widget=forms.HiddenInput)


class AnswerForm(forms.Form):
    source = forms.CharField(max_length=MOST_CARRIED, widget=forms.HiddenInput)
    answers = forms.JSONField(required=False, widget=forms.HiddenInput)
    answer = forms.JSONField(required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["catalogue"] = _previewed_catalogue()

    def all_answers(self) -> Answers:
        if not self.is_valid():
            raise Refusal("malformed", "The answer did not arrive whole. Upload or paste the list again.")
        earlier, latest = (self.cleaned_data[name] or {} for name in ("answers", "answer"))
        answers = convert(earlier, Answers, "The answers") | convert(latest, Answers, "The answer")
        return {words: said for words, said in answers.items() if said}


class KeepRosterForm(LegionChoiceForm):
    """The preview carries the force, so nothing is stored until the player agrees."""

    force = forms.JSONField(widget=forms.HiddenInput)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["catalogue"] = _previewed_catalogue()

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
        self.fields["catalogue"] = catalogue_field(catalogues_of(owner))

    def clean(self) -> None:
        file, text = self.cleaned_data.get("file"), self.cleaned_data.get("text")
        if file and text:
            raise forms.ValidationError("You gave both a file and text. Clear the text, or send it with no file.")
        if not file and not text and not self.errors:
            raise forms.ValidationError("There is no roster to read. Choose a file or paste its text.")
