"""Takes a person out of their battles, and leaves what happened in them."""

from django.contrib.auth.models import User
from django.db.models import Q

from battles.events import SECRETS
from battles.models import Seat
from eventlog.dispatch import touch
from eventlog.models import FreeText

FORMER_PLAYER = "Former player"


def erase_player(*, user: User) -> None:
    Seat.objects.filter(Q(named=True) | ~Q(label=""), player=user).update(label=FORMER_PLAYER)
    for stream_id in (
        Seat.objects.filter(battle__seats__player=user).exclude(titans={}).values_list("battle__stream", flat=True)
    ):
        touch(stream_id)  # Their opponents' careers name them.


def keep_secrets_of(user_id: int) -> None:
    """Saves them from erasure: they are moves in the game, and whoever started a battle logged both hands."""
    FreeText.objects.filter(actor_id=user_id, name__startswith=SECRETS).update(actor_id=None)
