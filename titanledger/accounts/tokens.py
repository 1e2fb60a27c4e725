"""API tokens: shown once, stored as a hash, revoked by deleting the row."""

import hashlib
import secrets

from django.contrib.auth.models import User
from rest_framework import authentication
from rest_framework.exceptions import AuthenticationFailed

from titanledger.models import ApiToken


def issue_token(*, user: User, label: str) -> str:
    token = secrets.token_hex(24)
    ApiToken.objects.create(user=user, label=label, digest=_digest(token))
    return token


def _digest(token: str) -> str:
    # A token is too long to guess, so it needs neither salt nor a slow hash.
    return hashlib.sha256(token.encode()).hexdigest()


class TokenAuthentication(authentication.TokenAuthentication):
    def authenticate_credentials(self, key: str) -> tuple[User, ApiToken]:
        token = ApiToken.objects.select_related("user").filter(digest=_digest(key), user__is_active=True).first()
        if token is None:
            raise AuthenticationFailed("That token is unknown or was revoked. Make a new one on your account page.")
        return token.user, token
