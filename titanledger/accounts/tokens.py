"""API tokens: shown once, stored as a hash, revoked by deleting the row."""

import hashlib
import secrets

from django.contrib.auth.models import User
from django.db import transaction
from rest_framework import authentication
from rest_framework.exceptions import AuthenticationFailed

from rules_core.refusal import Refusal
from titanledger.models import ApiToken


def issue_token(*, user: User, label: str) -> str:
    token = secrets.token_hex(24)
    ApiToken.objects.create(user=user, label=label, digest=_digest(token))
    return token


@transaction.atomic
def issue_token_once(*, user: User, label: str) -> str:
    """Refuses a label that is in use, so that a form which is sent again makes no second token."""
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    if user.api_tokens.filter(label=label).exists():
        cause = f"You already have a token for “{label}”, and it is shown only once."
        raise Refusal("token_exists", f"{cause} Revoke it to make another, or use other words.")
    return issue_token(user=user, label=label)


def _digest(token: str) -> str:
    # A token is too long to guess, so it needs neither salt nor a slow hash.
    return hashlib.sha256(token.encode()).hexdigest()


class TokenAuthentication(authentication.TokenAuthentication):
    def authenticate_credentials(self, key: str) -> tuple[User, ApiToken]:
        token = ApiToken.objects.select_related("user").filter(digest=_digest(key), user__is_active=True).first()
        if token is None:
            raise AuthenticationFailed("That token is unknown or was revoked. Make a new one on your account page.")
        return token.user, token
