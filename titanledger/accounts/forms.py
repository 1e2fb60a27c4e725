"""The forms of the account pages."""

from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.password_validation import validate_password

from titanledger.accounts.names import MAX_NAME_LENGTH, checked_name


class SignUpForm(forms.Form):
    username = forms.CharField(
        label="Name",
        max_length=MAX_NAME_LENGTH,
        help_text="As your club knows you. Other players see it.",
        widget=forms.TextInput({"autocomplete": "username", "autofocus": True}),
    )
    password = forms.CharField(
        strip=False,
        validators=[validate_password],
        help_text="At least 8 characters.",
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )

    def clean_username(self) -> str:
        return checked_name(self.cleaned_data["username"])


class SignInForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": "That name and password do not match. Check both and try again.",
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = "Name"


class TokenForm(forms.Form):
    label = forms.CharField(label="What is the token for?", max_length=60)
