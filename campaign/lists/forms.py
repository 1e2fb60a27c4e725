"""The time at which lists lock. It is read and shown in the time zone that is active."""

from datetime import datetime

from django import forms
from django.utils import timezone

from rules_core.campaign.lists import LAST_MOMENT


class LockForm(forms.Form):
    at = forms.DateTimeField(
        label="Lock at", widget=forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")
    )

    def clean_at(self) -> int:
        at: datetime = self.cleaned_data["at"]
        if at <= timezone.now():
            raise forms.ValidationError("That time has passed. Give a later one, or lock the lists now.")
        if at.timestamp() > LAST_MOMENT:
            raise forms.ValidationError("That is too far ahead. Check the year.")
        return int(at.timestamp())
