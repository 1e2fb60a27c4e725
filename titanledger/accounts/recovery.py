"""Mending a lost password, on a site that sends no mail: by a recovery code, or from a phone that is still signed in.

A signed-in phone proves little, since anyone may pick it up. So a password set that way is on probation for a week.
Until then the former password takes the account back, and nothing can be done that its owner could not reverse:
the account cannot be deleted, and its recovery code cannot be replaced.
"""

import hashlib
import secrets
from datetime import datetime, timedelta

from django.contrib.auth.hashers import check_password, make_password
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.formats import date_format

from titanledger.accounts.names import find_player
from titanledger.models import Probation, RecoveryCode

PROBATION = timedelta(days=7)
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # None that is misread on paper. Twenty of them are 99 bits.


def issue_code(*, user: User) -> str:
    """Any earlier code stops working."""
    code = "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(5))
    RecoveryCode.objects.update_or_create(user=user, defaults={"digest": _digest(code), "made_at": timezone.now()})
    return code


def needs_code(user: User) -> bool:
    """Whether the account has none, and could be given one now."""
    return not RecoveryCode.objects.filter(user=user).exists() and not probation_ends(user)


def probation_ends(user: User) -> datetime | None:
    probation = _probation(user)
    return probation.ends if probation else None


def check_not_on_probation(user: User) -> None:
    if ends := probation_ends(user):
        raise ValidationError(
            f"This account’s password was set without the old one, so this must wait until "
            f"{date_format(timezone.localtime(ends), 'j F, H:i')}. Using your recovery code ends the wait."
        )


@transaction.atomic
def set_forgotten_password(*, user: User, password: str) -> None:
    """A second change leaves the probation as it is, so the owner's password stays the one that takes it back."""
    former = User.objects.select_for_update(no_key=True).get(pk=user.pk).password
    if not _probation(user):
        Probation.objects.update_or_create(
            user=user, defaults={"former_password": former, "ends": timezone.now() + PROBATION}
        )
    _replace_password(user, make_password(password))


def recover(*, name: str, proof: str, password: str) -> User:
    """`proof` is the recovery code, or during a probation the former password. Either works once."""
    user = find_player(name)
    if user and user.is_active and (proven := _matching(user, proof)):
        hashed = make_password(password)  # It is slow, so it is done before the database is locked.
        with transaction.atomic():
            deleted, _ = proven.delete()
            if deleted:  # Of two uses at once, only one finds it still there.
                forget_proofs(user=user)
                _replace_password(user, hashed)
                return user
    raise ValidationError("That name and code do not match. A code works once, and only your newest one works.")


def _matching(user: User, proof: str) -> QuerySet[Probation] | QuerySet[RecoveryCode]:
    probation = _probation(user)
    if probation and check_password(proof, probation.former_password):
        return Probation.objects.filter(user=user, former_password=probation.former_password)
    return RecoveryCode.objects.filter(user=user, digest=_digest(proof))


def forget_proofs(*, user: User) -> None:
    """Once the owner has their account back, nothing from before may take it from them."""
    RecoveryCode.objects.filter(user=user).delete()
    Probation.objects.filter(user=user).delete()


def _replace_password(user: User, hashed: str) -> None:
    """Sessions are tied to the password, so they end with it. Tokens are not, so they are revoked."""
    user.password = hashed
    user.save(update_fields=["password"])
    user.api_tokens.all().delete()


def _probation(user: User) -> Probation | None:
    return Probation.objects.filter(user=user, ends__gt=timezone.now()).first()


def _digest(code: str) -> str:
    # A code is too long to guess, so it needs neither salt nor a slow hash.
    return hashlib.sha256("".join(filter(str.isalnum, code.lower())).encode()).hexdigest()
