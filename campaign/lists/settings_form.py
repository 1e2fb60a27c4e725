"""The section of the settings page for the floor on points and for sealed lists."""

from django import forms

from campaign.settings import fields
from campaign.settings.sections import Section
from rules_core.campaign.events import MOST
from rules_core.campaign.forces.seal import is_sealed


class ListsSection(Section):
    key, title = "lists", "Lists"
    floor = forms.IntegerField(
        label="Points floor",
        help_text="A smaller list is marked as faulty. Leave empty for none.",
        min_value=1,
        max_value=MOST,
        required=False,
    )
    sealed_lists = fields.switch(
        "Seal lists until you show them",
        "Until then, or the end, only organisers and a battle’s own players see its lists.",
    )

    def clean_floor(self) -> int | None:
        floor: int | None = self.cleaned_data["floor"]
        if floor and floor > (limit := min(self.settings.limits, default=MOST)):
            raise forms.ValidationError(f"That is above the limit of {limit:,}, so no list could pass. Lower it.")
        return floor

    def summary(self) -> str:
        floor = f"At least {self.settings.floor:,} points" if self.settings.floor else "No floor"
        return f"{floor} · {'sealed' if is_sealed(self.season) else 'open'}"
