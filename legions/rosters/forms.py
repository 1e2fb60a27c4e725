"""The forms that upload a roster and keep it."""

from typing import Any

from django import forms
from django.contrib.auth.models import User

from catalogues.selectors import catalogues_of
from legions.forces.forms import LegionChoiceForm
from legions.form_fields import catalogue_field


class KeepRosterForm(LegionChoiceForm):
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
        self.fields["catalogue"] = catalogue_field(catalogues_of(owner))

    def clean(self) -> None:
        file, text = self.cleaned_data.get("file"), self.cleaned_data.get("text")
        if file and text:
            raise forms.ValidationError("You gave both a file and text. Clear the text, or send it with no file.")
        if not file and not text and not self.errors:
            raise forms.ValidationError("There is no roster to read. Choose a file or paste its text.")
