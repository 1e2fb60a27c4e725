"""A Titan's picture. Only its pixels are kept, so the place where it was taken is never served."""

from io import BytesIO

from django.core.exceptions import PermissionDenied
from PIL import Image, ImageOps

from campaign.models import Member
from campaign.models.pictures import Picture
from rules_core.refusal import Refusal

MOST_BYTES = 15 * 2**20
MOST_PIXELS = 25_000_000
LONGEST_SIDE = 1200
FORMATS = ("JPEG", "PNG", "WEBP", "GIF")


def set_picture(*, actor: Member, owner: Member, unit: str, upload: bytes | None) -> None:
    """With no `upload`, the picture is removed."""
    if actor != owner and not actor.organiser:
        raise PermissionDenied("Only this Titan’s player or an organiser may change its picture.")
    if upload is None:
        Picture.objects.filter(member=owner, unit=unit).delete()
    else:
        Picture.objects.update_or_create(member=owner, unit=unit, defaults={"jpeg": reencoded(upload)})


def reencoded(upload: bytes) -> bytes:
    too_large = Refusal("too_large", "That picture is too large. Use one under 15 MB and 25 megapixels.")
    if len(upload) > MOST_BYTES:
        raise too_large
    try:
        with Image.open(BytesIO(upload), formats=FORMATS) as opened:
            opened.draft("RGB", (LONGEST_SIDE, LONGEST_SIDE))  # A phone's huge JPEG is then decoded small.
            if opened.width * opened.height > MOST_PIXELS:
                raise too_large
            upright = ImageOps.exif_transpose(opened).convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError):
        raise Refusal("not_a_picture", "That is not a whole picture. Use a JPEG, PNG, WebP or GIF file.") from None
    upright.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    flat, saved = Image.new("RGB", upright.size, "white"), BytesIO()
    flat.paste(upright, mask=upright)
    flat.save(saved, "JPEG", quality=85)
    return saved.getvalue()
