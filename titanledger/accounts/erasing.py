"""Deleting an account. The logs know people by number alone, so they stand as they were."""

from django.contrib.auth.models import User
from django.db import transaction

from battles.erasing import erase_player
from campaign.services.erasing import erase_member
from eventlog.store import erase_texts


@transaction.atomic
def delete_account(*, user: User) -> None:
    erase_player(user=user)
    erase_member(user=user)
    erase_texts(actor_id=user.pk)
    user.delete()  # Its tokens, legions and forces go with it.
