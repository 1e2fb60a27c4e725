"""Deleting a catalogue. Its editions and mission pictures stay, since battles and campaigns' logs name them."""

from django.db import transaction
from django.dispatch import Signal

from catalogues.models import Catalogue
from eventlog.store import erase_texts_of_stream
from sitekit.deletion import InUse, uses_reported

catalogue_uses_wanted = Signal()  # Sent with `catalogue`.


def uses_of(catalogue: Catalogue) -> list[str]:
    return uses_reported(catalogue_uses_wanted, catalogue=catalogue)


@transaction.atomic
def delete_catalogue(*, catalogue: Catalogue) -> None:
    # The full lock also keeps out a new force or campaign that would refer to it.
    if not Catalogue.objects.select_for_update().filter(pk=catalogue.pk).first():
        return
    if uses := uses_of(catalogue):
        raise InUse(catalogue.name, uses)
    erase_texts_of_stream(catalogue.stream_id)
    Catalogue.objects.filter(pk=catalogue.pk).delete()
