"""Bringing careers up to date, and freeing a crew from its campaign."""

from collections.abc import Collection

from django.db import transaction

from legions.careers.signals import chapters_wanted, crew_released
from legions.models import Legion, Titan


def bring_up_to_date(owners: Collection[int]) -> None:
    """Writes these players' chapters now, without waiting for the workers. Call it outside any transaction."""
    chapters_wanted.send(Legion, owners=owners)


@transaction.atomic
def release(*, titan: Titan) -> None:
    """The crew keeps what it has earned. If it fights on in that campaign, it does so as a copy."""
    crew_released.send(Titan, titan=titan)
