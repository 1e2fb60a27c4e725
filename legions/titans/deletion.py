"""Deleting a Titan that nothing rests on. One that has served is retired instead."""

from django.db import transaction
from django.db.models import Q
from django.dispatch import Signal

from legions.careers.lives import choices_in
from legions.models import ChapterRecord, Crew, Titan
from legions.titans.services import lock
from sitekit.deletion import InUse, uses_reported

titan_uses_wanted = Signal()  # Sent with `titan`.


def uses_of(titan: Titan) -> list[str]:
    uses = uses_reported(titan_uses_wanted, titan=titan)
    if _has_a_career(titan):
        uses.append("It has a career, which is kept for good. Retire it instead.")
    return uses


@transaction.atomic
def delete_titan(*, titan: Titan) -> None:
    lock(titan.legion)
    # The row's own lock keeps out a campaign that is about to enrol it.
    if not Titan.objects.select_for_update().filter(pk=titan.pk).first():
        return
    if uses := uses_of(titan):
        raise InUse(titan.name, uses)
    Titan.objects.filter(pk=titan.pk).delete()
    Crew.objects.filter(pk=titan.crew_id).delete()


def _has_a_career(titan: Titan) -> bool:
    return (
        ChapterRecord.objects.filter(titan=titan).exists()
        or Titan.objects.filter(Q(replaces=titan) | Q(pk=titan.pk, replaces__isnull=False)).exists()
        or any(choice.body.event.unit == titan.tag for choice in choices_in(titan.legion))
    )
