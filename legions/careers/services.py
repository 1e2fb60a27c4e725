"""Bringing careers up to date, and freeing a crew from its campaign."""

from collections.abc import Collection

from django.db import transaction
from django.dispatch import Signal

from legions.models import Legion, Titan

# The apps above own the logs that chapters come from, so they do the work of these two services.
chapters_wanted = Signal()
crew_released = Signal()


def bring_up_to_date(owners: Collection[int]) -> None:
    """Writes these players' chapters now, without waiting for the workers.

    Call it outside any transaction, since a projection may be waiting for the database's write lock.
    """
    chapters_wanted.send(Legion, owners=owners)


@transaction.atomic
def release(*, titan: Titan) -> None:
    """No campaign adds to its career any more. It keeps what it has earned, and fights on in one only as a copy."""
    crew_released.send(Titan, titan=titan)
