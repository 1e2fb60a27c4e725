"""What of battles rests on a Titan or a catalogue, for whoever would delete one. A battle copies the rest."""

from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from battles.models import Invitation, Seat
from catalogues.models import Catalogue
from legions.models import Titan


def uses_of_titan(*, titan: Titan, **_: Any) -> Iterator[str]:
    owner = titan.legion.owner_id
    if Seat.objects.filter(player=owner, titans__icontains=titan.tag).exists():
        yield "It has taken the field in a battle that counts."
    if _open_invitations().filter(host=owner, force__icontains=titan.tag).exists():
        yield "An invitation of yours offers it. Withdraw that under Battles."


def uses_of_catalogue(*, catalogue: Catalogue, **_: Any) -> Iterator[str]:
    if _open_invitations().filter(catalogue=catalogue).exists():
        yield "An open invitation to a battle uses its cards. Each lapses within a week."


def _open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(battle=None, expires__gt=timezone.now())
