"""What the campaign's forms share."""

import secrets

from django import forms

MOST = 99_999


class KeyedForm(forms.Form):
    """Sent twice, it acts once."""

    key = forms.CharField(widget=forms.HiddenInput, initial=secrets.token_hex, required=False, max_length=100)
