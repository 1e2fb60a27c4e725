"""Deleting an account. The logs know people by number alone, so they stand as they were.

The account's own requests may still be saving text, and a lock would slow every tap. So both sides check after they
commit: the deletion looks for newly saved text, and a request that saved text looks whether its account has gone.
Whichever commits second erases the text.
"""

from typing import Any

from django.contrib.auth.models import User
from django.db import transaction

from battles.erasing import erase_player, keep_secrets_of
from campaign.members.erasure import erase_member, lock_campaigns_of
from eventlog.store import erase_texts
from titanledger.sqlite_log import clear_remnants


def delete_account(*, user: User) -> None:
    user_id = user.pk
    with transaction.atomic():
        if not _lock(user):
            return  # The same request, sent twice at once.
        erase_player(user=user)
        erase_member(user=user)
        _erase_words(user_id)
        user.delete()  # Its tokens, legions and forces go with it.
        transaction.on_commit(lambda: erase_late_words(actor_id=user_id))


def erase_late_words(*, actor_id: int, **signal: Any) -> None:
    if not User.objects.filter(pk=actor_id).exists():
        _erase_words(actor_id)
        clear_remnants()


@transaction.atomic
def _erase_words(user_id: int) -> None:
    keep_secrets_of(user_id)
    erase_texts(actor_id=user_id)


def _lock(user: User) -> bool:
    """False if the account has gone.

    Other writers lock a campaign or a legion, and only as they commit the account that they refer to. The same order
    here avoids a deadlock, and the last lock keeps out new references.
    """
    account = User.objects.filter(pk=user.pk)
    lock_campaigns_of(user)
    account.select_for_update(no_key=True).first()
    list(user.legions.select_for_update().order_by("pk"))
    return account.select_for_update().first() is not None
