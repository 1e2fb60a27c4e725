"""A Titan's picture in a campaign."""

from django.core.exceptions import PermissionDenied

from campaign.models import Member
from campaign.models.pictures import Picture
from legions.showcase.pictures import MOST_BYTES as MOST_BYTES
from legions.showcase.pictures import reencoded as reencoded


def set_picture(*, actor: Member, owner: Member, unit: str, upload: bytes | None) -> None:
    """With no `upload`, the picture is removed."""
    if actor != owner and not actor.organiser:
        raise PermissionDenied("Only this Titan’s player or an organiser may change its picture.")
    if upload is None:
        Picture.objects.filter(member=owner, unit=unit).delete()
    else:
        Picture.objects.update_or_create(member=owner, unit=unit, defaults={"jpeg": reencoded(upload)})
