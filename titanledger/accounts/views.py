"""The account pages. Signing in and out are Django's own views: see urls.py."""

from typing import Any, cast

from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import PasswordChangeForm
from django.contrib.auth.models import User
from django.contrib.auth.views import RedirectURLMixin
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django.views.generic import FormView

from campaign.services import places
from rules_core.refusal import Refusal
from titanledger.accounts.forms import SignUpForm, TokenForm
from titanledger.accounts.names import create_player
from titanledger.accounts.tokens import issue_token
from titanledger.models import ApiToken


class SignUpView(RedirectURLMixin, FormView):
    """Signs the new player in and sends them on to `next`, such as the invitation that brought them here."""

    form_class = SignUpForm
    template_name = "accounts/signup.html"
    next_page = "home"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(next=self.get_redirect_url(), **kwargs)

    def form_valid(self, form: SignUpForm) -> HttpResponse:
        try:
            player = create_player(name=form.cleaned_data["username"], password=form.cleaned_data["password"])
        except ValidationError as taken_meanwhile:
            form.add_error("username", taken_meanwhile)
            return self.form_invalid(form)
        login(self.request, player)
        return super().form_valid(form)


class SignUpAndJoinView(SignUpView):
    """Where an invitation's form is sent. A link that has lapsed makes no account."""

    def get_default_redirect_url(self) -> str:
        return reverse("campaign:invitation", args=[self.kwargs["invite"]])

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        invited = {"next": self.get_default_redirect_url(), "side": self.request.POST.get("side", "")}
        return super().get_context_data(**kwargs) | invited

    def form_valid(self, form: SignUpForm) -> HttpResponse:
        invite, side = self.kwargs["invite"], self.request.POST.get("side", "")
        if campaign := places.campaign_behind(invite):
            try:
                with transaction.atomic():
                    player = create_player(name=form.cleaned_data["username"], password=form.cleaned_data["password"])
                    places.accept(campaign=campaign, user=player, invite=invite, side=side)
            except (ValidationError, Refusal) as refused:
                form.add_error(None, refused.message)
                return self.form_invalid(form)
            login(self.request, player)
            messages.success(self.request, f"You have joined {campaign.name}.")
        return redirect(campaign or self.get_default_redirect_url())


@login_required
@require_safe
def account(request: HttpRequest) -> HttpResponse:
    return _account_page(request)


@login_required
@require_POST
def change_password(request: HttpRequest) -> HttpResponse:
    form = PasswordChangeForm(cast(User, request.user), request.POST)
    if not form.is_valid():
        return _account_page(request, password_form=form)
    update_session_auth_hash(request, form.save())
    messages.success(request, "Password changed. Your other devices are signed out.")
    return redirect("account")


@login_required
@require_POST
@never_cache
def make_token(request: HttpRequest) -> HttpResponse:
    form = TokenForm(request.POST)
    if not form.is_valid():
        return _account_page(request, token_form=form)
    # No redirect: carrying the token to another page would mean storing it.
    token = issue_token(user=cast(User, request.user), label=form.cleaned_data["label"])
    return _account_page(request, new_token=token)


@login_required
@require_POST
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    token = get_object_or_404(ApiToken, pk=token_id, user=request.user)
    token.delete()
    messages.success(request, f"Revoked the token “{token.label}”.")
    return redirect("account")


def _account_page(request: HttpRequest, **shown: object) -> HttpResponse:
    user = cast(User, request.user)
    password_form = PasswordChangeForm(user)
    # The form is at the foot of the page, and focus would scroll down to it.
    del password_form.fields["old_password"].widget.attrs["autofocus"]
    page = {"tokens": user.api_tokens.all(), "token_form": TokenForm(), "password_form": password_form}
    return render(request, "accounts/account.html", page | shown)
