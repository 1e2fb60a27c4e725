"""The forms of the account pages."""

from typing import Any, cast

from django import forms
from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from sitekit.visits import player
from titanledger.accounts.limits import trying_password
from titanledger.accounts.names import MAX_NAME_LENGTH, checked_name, fold
from titanledger.accounts.recovery import check_not_on_probation


def _new_password(label: str) -> forms.CharField:
    return forms.CharField(
        label=label,
        strip=False,
        validators=[validate_password],
        help_text="At least 8 characters.",
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )


class SignUpForm(forms.Form):
    username = forms.CharField(
        label="Name",
        max_length=MAX_NAME_LENGTH,
        help_text="As your club knows you. Other players see it.",
        widget=forms.TextInput({"autocomplete": "username", "autofocus": True}),
    )
    password = _new_password("Password")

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

    def clean(self) -> dict[str, Any]:
        if self.errors:  # With a field missing no password is tried.
            return self.cleaned_data
        with trying_password(cast(HttpRequest, self.request), self.cleaned_data["username"]):
            return super().clean()


class ChangePasswordForm(PasswordChangeForm):
    def __init__(self, request: HttpRequest, data: Any = None) -> None:
        super().__init__(player(request), data)
        self.request = request
        del self.fields["old_password"].widget.attrs["autofocus"]  # The page is for more than this form.
        self.fields["new_password1"].help_text = "At least 8 characters."
        self.fields["new_password2"].label, self.fields["new_password2"].help_text = "New password again", ""
        if self.user.api_tokens.exists():
            self.fields["revoke_tokens"] = forms.BooleanField(
                label="Revoke my API tokens too", required=False, initial=True
            )

    def clean_old_password(self) -> str:
        with trying_password(self.request, self.request.user.get_username()):
            return super().clean_old_password()


class ForgottenPasswordForm(forms.Form):
    password = _new_password("New password")


class RecoveryForm(forms.Form):
    username = forms.CharField(
        label="Name", max_length=MAX_NAME_LENGTH, widget=forms.TextInput({"autocomplete": "username"})
    )
    code = forms.CharField(
        label="Recovery code",
        strip=False,
        help_text="Did someone change your password from your phone in the last week? Your old one works here too.",
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"}),
    )
    password = _new_password("New password")


class OwnerForm(forms.Form):
    """For what only the account's owner may do, and not just whoever holds their phone."""

    password = forms.CharField(strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"}))

    def __init__(self, request: HttpRequest, data: Any = None) -> None:
        super().__init__(data)
        self.request, self.user = request, player(request)
        if not (self.user.password and self.user.has_usable_password()):
            del self.fields["password"]

    def clean_password(self) -> None:
        with trying_password(self.request, self.user.username):
            if not self.user.check_password(self.cleaned_data["password"]):
                raise ValidationError("That is not your password. Type it again.")

    def clean(self) -> None:
        check_not_on_probation(self.user)


class DeleteAccountForm(OwnerForm):
    name = forms.CharField(label="Your name", help_text="Type it to confirm.")
    field_order = ["name", "password"]

    def clean_name(self) -> str:
        if fold(self.cleaned_data["name"]) != fold(self.user.username):
            raise ValidationError(f"This account’s name is {self.user.username}. Type that to delete it.")
        return self.user.username


class TokenForm(forms.Form):
    label = forms.CharField(label="What is the token for?", max_length=60)
