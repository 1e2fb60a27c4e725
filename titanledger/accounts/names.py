"""Players' names: spaces and accents are welcome, and no two may differ by case alone."""

import re
import unicodedata
from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest

from battles.erasing import FORMER_PLAYER
from eventlog.plain_sql import instance
from rules_core.names import name_key
from rules_core.refusal import Refusal
from sitekit.names import player_name
from titanledger.models import NameClaim

MAX_NAME_LENGTH = 60


def tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).split())


def fold(name: str) -> str:
    return tidy(name).casefold()


def find_player(name: str) -> User | None:
    storable = not any(unicodedata.category(character) in ("Cc", "Cs") for character in tidy(name))
    return User.objects.filter(name_claim__folded=fold(name)).first() if storable else None


def checked_name(typed: str) -> str:
    """The name as it would be stored. Raises ValidationError if it is unusable or taken."""
    try:
        name = player_name(tidy(typed), longest=MAX_NAME_LENGTH)
    except Refusal as refusal:
        raise ValidationError(refusal.message) from None
    if re.fullmatch(rf"a?{name_key(FORMER_PLAYER)}\d*", name_key(name)):
        raise ValidationError(f"“{FORMER_PLAYER}” is what the site calls a deleted account. Choose another name.")
    if find_player(name):
        raise _taken(name)
    return name


def create_player(*, name: str, password: str | None) -> User:
    """Without a password the player can use the API by token, but cannot sign in."""
    user = User(username=checked_name(name))
    user.set_password(password)
    try:
        with transaction.atomic():
            user.save()
    except IntegrityError:
        raise _taken(user.username) from None
    return user


def _taken(name: str) -> ValidationError:
    return ValidationError(f"The name {name} is taken. Choose another.")


def claim_name(instance: User, update_fields: frozenset[str] | None, raw: bool, **signal: Any) -> None:
    """Keep a user's claim in step with their name, however the user was made."""
    if not raw and (update_fields is None or "username" in update_fields):
        NameClaim.objects.update_or_create(user=instance, defaults={"folded": fold(instance.username)})


class NameBackend(ModelBackend):
    """Signs a player in whatever case they type their name in: phones add capitals unasked."""

    def authenticate(
        self, request: HttpRequest | None, username: str | None = None, password: str | None = None, **kwargs: Any
    ) -> User | None:
        player = find_player(username or "")
        return super().authenticate(request, player.username if player else "", password, **kwargs)

    def get_user(self, user_id: int) -> User | None:
        return instance(User, "id = %s AND is_active", user_id)
