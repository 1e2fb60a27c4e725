"""The forms that change what the pages show. The services judge what is typed in them."""

import re
from typing import Any

from django import forms
from django.http import QueryDict
from msgspec.structs import asdict, replace

from legions.form_fields import ProseField
from legions.models import NAME_LENGTH, Legion, Titan
from legions.showcase.colours import COLOUR, SCHEMES, Colours
from legions.showcase.pages import inscription_of
from legions.showcase.portraits import colours_of
from legions.showcase.services import EPITAPH_LENGTH, NOTE_LENGTH, WORDS_LENGTH
from rules_core.crews.records import WrittenCrew
from rules_core.documents import LARGEST_NUMBER
from sitekit.pictures import ACCEPTED


def _prose(label: str, longest: int, *, rows: int, hint: str = "") -> forms.Field:
    return ProseField(
        label=label, max_length=longest, required=False, widget=forms.Textarea({"rows": rows}), help_text=hint
    )


def _colour(label: str) -> forms.Field:
    return forms.RegexField(f"^{COLOUR}$", label=label, strip=True, widget=forms.TextInput({"type": "color"}))


class LegionForm(forms.Form):
    name = forms.CharField(label="Legion’s name", max_length=NAME_LENGTH)
    armour, panels, trim = _colour("Armour"), _colour("Panels"), _colour("Trim")

    def __init__(self, data: QueryDict | None, *, legion: Legion) -> None:
        super().__init__(data, initial={"name": legion.name, **asdict(colours_of(legion))})

    def colours(self) -> Colours:
        """A scheme's button outranks the colours typed."""
        typed = self.cleaned_data
        return SCHEMES.get(self.data.get("scheme", "")) or Colours(typed["armour"], typed["panels"], typed["trim"])


class TitanForm(forms.Form):
    name = forms.CharField(label="Titan’s name", max_length=NAME_LENGTH)
    princeps = forms.CharField(label="Princeps (optional)", max_length=NAME_LENGTH, required=False)
    picture = forms.FileField(
        required=False,
        widget=forms.FileInput({"accept": ACCEPTED}),
        help_text="Up to 15 MB. Its campaigns show it too.",
    )
    remove_picture = forms.BooleanField(label="Remove its picture", required=False)
    words = _prose("Its story, in your words", WORDS_LENGTH, rows=5)
    epitaph = _prose("Epitaph", EPITAPH_LENGTH, rows=2, hint="For when it is lost or retired.")
    retired = forms.BooleanField(label="Retired: offer it to no more forces", required=False)

    def __init__(self, data: QueryDict | None, files: Any, *, titan: Titan, pictured: bool) -> None:
        inscription = inscription_of(titan)
        initial = {"name": titan.name, "princeps": titan.crew.princeps, "retired": titan.retired}
        super().__init__(data, files, initial=initial | {"words": inscription.words, "epitaph": inscription.epitaph})
        if not pictured:
            del self.fields["remove_picture"]


class OpeningRecordForm(forms.Form):
    experience = forms.IntegerField(
        min_value=0,
        max_value=LARGEST_NUMBER,
        required=False,
        help_text="What the crew had earned before its first battle here.",
    )
    honours = _prose(
        "Honours", WORDS_LENGTH, rows=3, hint="One a line. An honour for one weapon names its mount: Accurate (left)."
    )

    def __init__(self, data: QueryDict | None, *, titan: Titan) -> None:
        super().__init__(data, initial={"experience": titan.crew.experience, "honours": "\n".join(titan.crew.honours)})
        self.stored = titan.crew.written

    def crew(self) -> WrittenCrew | None:
        """None if it is as it was."""
        honours = filter(None, map(str.strip, re.split(r"[\n,;]", self.cleaned_data["honours"])))
        typed = replace(self.stored, experience=self.cleaned_data["experience"] or 0, honours=tuple(honours))
        return None if typed == self.stored else typed


class NoteForm(forms.Form):
    note = _prose(
        "Your note", NOTE_LENGTH, rows=5, hint="It is shown on the Titan’s page, to anyone you share that with."
    )
