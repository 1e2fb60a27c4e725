from typing import Any

from django import forms


class _SecretInput(forms.TextInput):
    def format_value(self, value: Any) -> None:
        """Even a refused address may be a secret, so it is not shown again."""


class WebhookForm(forms.Form):
    url = forms.CharField(
        label="A channel’s webhook address",
        help_text="Whoever has it can post in the channel, so it is not shown again.",
        widget=_SecretInput({"inputmode": "url", "autocomplete": "off", "autocapitalize": "none"}),
    )
