"""Locking the lists, and showing them. Only a change is logged, so a second tap is harmless."""

from django.utils import timezone

from campaign.actions import act_on
from campaign.list_guards.lock import is_locked
from campaign.models import Member
from rules_core.campaign.forces.seal import is_sealed
from rules_core.campaign.lists import ListLockSet, ListsShown


def set_lock(*, actor: Member, at: int | None) -> None:
    act_on(actor=actor, compose=lambda season: [] if season.lists.lock == at else [ListLockSet(at)])


def lock_now(*, actor: Member) -> None:
    act_on(
        actor=actor, compose=lambda season: [] if is_locked(season) else [ListLockSet(int(timezone.now().timestamp()))]
    )


def show_lists(*, actor: Member) -> None:
    act_on(actor=actor, compose=lambda season: [ListsShown()] if is_sealed(season) else [])
