"""The account pages. Signing out is Django's own view: see urls.py."""

from contextlib import suppress
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, logout, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.models import User
from django.contrib.auth.views import LoginView, RedirectURLMixin
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import Resolver404, resolve, reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django.views.generic import FormView

from campaign.members import places
from rules_core.names import counted
from rules_core.refusal import Refusal
from sitekit.rates import TooFast
from sitekit.visits import player, posted, show_refusal
from titanledger.accounts import deletion, recovery
from titanledger.accounts.forms import (
    ChangePasswordForm,
    DeleteAccountForm,
    ForgottenPasswordForm,
    OwnerForm,
    RecoveryForm,
    SignInForm,
    SignUpForm,
    TokenForm,
)
from titanledger.accounts.limits import asking_to_wait, count_sign_up, trying_password
from titanledger.accounts.names import create_player
from titanledger.accounts.tokens import issue_token_once
from titanledger.models import ApiToken, RecoveryCode

PASSWORD_REPLACED = "Password changed. Your other devices are signed out, and any API tokens revoked."


class LimitedFormView(RedirectURLMixin, FormView):
    """A form that leads on to `next`. Past a limit, it is shown again with what was typed and how long to wait."""

    next_page = "home"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(next=self.get_redirect_url(), **kwargs)

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        form = self.get_form()
        try:
            return self.form_valid(form) if form.is_valid() else self.form_invalid(form)
        except TooFast as refused:
            form.add_error(None, str(refused))
            return asking_to_wait(self.form_invalid(form), refused)


class SignInView(LoginView, LimitedFormView):
    form_class = SignInForm
    template_name = "accounts/login.html"

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        _sign_in(self.request, form.get_user())
        return redirect(self.get_success_url())


class RecoveryView(LimitedFormView):
    http_method_names = ["get", "head", "post"]
    form_class = RecoveryForm
    template_name = "accounts/recover.html"

    def form_valid(self, form: RecoveryForm) -> HttpResponse:
        name, code, password = (form.cleaned_data[field] for field in ("username", "code", "password"))
        try:
            with trying_password(self.request, name):
                user = recovery.recover(name=name, proof=code, password=password)
        except ValidationError as refused:
            form.add_error(None, refused)
            return self.form_invalid(form)
        messages.success(self.request, PASSWORD_REPLACED)
        _sign_in(self.request, user)
        return super().form_valid(form)


class SignUpView(LimitedFormView):
    """Signs the new player in and sends them on to `next`, such as the invitation that brought them here."""

    form_class = SignUpForm
    template_name = "accounts/signup.html"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not settings.INVITE_ONLY or "invite" in kwargs:
            return super().dispatch(request, *args, **kwargs)
        with suppress(Resolver404):
            if resolve(self.get_redirect_url()).view_name == "campaign:invitation":
                return redirect(self.get_redirect_url())  # It has a sign-up form of its own.
        cure = "Ask a campaign’s organiser for its invitation link, and sign up there."
        return render(request, "sitekit/error.html", {"heading": "Sign-up is by invitation", "cure": cure}, status=403)

    def form_valid(self, form: SignUpForm) -> HttpResponse:
        count_sign_up(self.request)
        try:
            newcomer = create_player(name=form.cleaned_data["username"], password=form.cleaned_data["password"])
        except ValidationError as taken_meanwhile:
            form.add_error("username", taken_meanwhile)
            return self.form_invalid(form)
        _sign_in(self.request, newcomer)
        return super().form_valid(form)


class SignUpAndJoinView(SignUpView):
    """Where an invitation's form is sent. A link that has lapsed makes no account."""

    def get_default_redirect_url(self) -> str:
        return reverse("campaign:invitation", args=[self.kwargs["invite"]])

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        invited = {"next": self.get_default_redirect_url(), "side": self.request.POST.get("side", "")}
        invited["club"] = self.request.POST.get("club", "")
        return super().get_context_data(joining=places.campaign_behind(self.kwargs["invite"]), **kwargs) | invited

    def form_valid(self, form: SignUpForm) -> HttpResponse:
        invite, side = self.kwargs["invite"], self.request.POST.get("side", "")
        club = self.request.POST.get("club", "")
        if campaign := places.campaign_behind(invite):
            count_sign_up(self.request)
            try:
                with transaction.atomic():
                    newcomer = create_player(name=form.cleaned_data["username"], password=form.cleaned_data["password"])
                    places.accept(campaign=campaign, user=newcomer, invite=invite, side=side, club=club)
            except (ValidationError, Refusal) as refused:
                form.add_error(None, refused.message)
                return self.form_invalid(form)
            _sign_in(self.request, newcomer)
            messages.success(self.request, f"You have joined {campaign.name}.")
        return redirect(campaign or self.get_default_redirect_url())


@login_required
@require_safe
def account(request: HttpRequest) -> HttpResponse:
    return _account_page(request)


@login_required
@require_POST
def change_password(request: HttpRequest) -> HttpResponse:
    form = ChangePasswordForm(request, request.POST)
    if not form.is_valid():
        return _account_page(request, password_form=form)
    update_session_auth_hash(request, form.save())
    tokens = player(request).api_tokens.all()
    if form.cleaned_data.get("revoke_tokens"):
        tokens.delete()
        messages.success(request, PASSWORD_REPLACED)
    else:
        messages.success(request, "Password changed. Your other devices are signed out.")
        if kept := tokens.count():
            messages.warning(request, f"You still have {counted(kept, 'API token')}. Each works until you revoke it.")
    return redirect("account")


@login_required
@require_http_methods(["GET", "POST"])
def forgotten_password(request: HttpRequest) -> HttpResponse:
    form = ForgottenPasswordForm(posted(request))
    if not form.is_valid():
        return render(request, "accounts/forgotten.html", {"form": form})
    recovery.set_forgotten_password(user=player(request), password=form.cleaned_data["password"])
    update_session_auth_hash(request, player(request))
    messages.success(request, PASSWORD_REPLACED)
    return redirect("account")


@login_required
@require_POST
def renew_code(request: HttpRequest) -> HttpResponse:
    form = OwnerForm(request, request.POST)
    if not form.is_valid():
        return _account_page(request, code_form=form)
    _give_code(request, form.user)
    return redirect("account")


@login_required
@require_POST
@never_cache
def make_token(request: HttpRequest) -> HttpResponse:
    form = TokenForm(request.POST)
    if form.is_valid():
        with show_refusal(form, "label"):
            # No redirect: carrying the token to another page would mean storing it.
            token = issue_token_once(user=player(request), label=form.cleaned_data["label"])
            return _account_page(request, new_token=token)
    return _account_page(request, token_form=form)


@login_required
@require_POST
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    token = get_object_or_404(ApiToken, pk=token_id, user=request.user)
    token.delete()
    messages.success(request, f"Revoked the token “{token.label}”.")
    return redirect("account")


@login_required
@require_http_methods(["GET", "POST"])
def delete_account(request: HttpRequest) -> HttpResponse:
    form = DeleteAccountForm(request, posted(request))
    if not form.is_valid():
        return render(request, "accounts/delete.html", {"form": form})
    deletion.delete_account(user=form.user)
    logout(request)
    messages.success(request, "Your account is deleted.")
    return redirect("home")


def _sign_in(request: HttpRequest, user: User) -> None:
    """For someone who has just proved who they are. If they have no recovery code, the next page shows one."""
    request.session.clear_expired()  # Sessions are added only here, so they need no timer to clear them.
    login(request, user)
    if recovery.needs_code(user):
        _give_code(request, user)


def _give_code(request: HttpRequest, user: User) -> None:
    # A message travels in the player's own cookie, so the site stores the code nowhere.
    messages.info(request, recovery.issue_code(user=user), extra_tags="recovery-code")


def _account_page(request: HttpRequest, **shown: object) -> HttpResponse:
    user = player(request)
    page: dict[str, object] = {
        "tokens": user.api_tokens.all(),
        "token_form": TokenForm(),
        "password_form": ChangePasswordForm(request),
    }
    page |= {"code": RecoveryCode.objects.filter(user=user).first(), "code_form": OwnerForm(request)}
    page["probation_ends"] = recovery.probation_ends(user)
    return render(request, "accounts/account.html", page | shown)
