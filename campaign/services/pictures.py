"""A Titan's picture. Only its pixels are kept, so the place where it was taken is never served."""

from contextlib import suppress
from io import BytesIO
from math import ceil

from django.core.exceptions import PermissionDenied
from PIL import ExifTags, Image, ImageOps, JpegImagePlugin

from campaign.models import Member
from campaign.models.pictures import Picture
from rules_core.refusal import Refusal

MOST_BYTES = 15 * 2**20
MOST_PIXELS = 25_000_000
MOST_WEBP_PIXELS = 13_000_000  # Its decoder holds four copies.
LONGEST_UPLOADED_SIDE = 30_000
LONGEST_SIDE = 1200
FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
_STRIP = 64  # Rows of the smaller picture.


def set_picture(*, actor: Member, owner: Member, unit: str, upload: bytes | None) -> None:
    """With no `upload`, the picture is removed."""
    if actor != owner and not actor.organiser:
        raise PermissionDenied("Only this Titan’s player or an organiser may change its picture.")
    if upload is None:
        Picture.objects.filter(member=owner, unit=unit).delete()
    else:
        Picture.objects.update_or_create(member=owner, unit=unit, defaults={"jpeg": reencoded(upload)})


def reencoded(upload: bytes) -> bytes:
    if len(upload) > MOST_BYTES:
        raise _too_large()
    try:
        with Image.open(BytesIO(upload), formats=FORMATS) as opened:
            if _is_one_pass_jpeg(opened, upload):
                opened.draft("RGB", (LONGEST_SIDE, LONGEST_SIDE))  # A phone's huge JPEG is then decoded small.
            most = MOST_WEBP_PIXELS if opened.format == "WEBP" else MOST_PIXELS
            if opened.width * opened.height > most or max(opened.size) > LONGEST_UPLOADED_SIDE:
                raise _too_large()
            small = _small_on_white(opened)
            with suppress(Exception):  # A damaged note from the camera is no reason to refuse its picture.
                small.getexif()[ExifTags.Base.Orientation] = int(opened.getexif()[ExifTags.Base.Orientation])
    except Image.DecompressionBombError:
        raise _too_large() from None
    except (OSError, ValueError, SyntaxError):
        raise Refusal("not_a_picture", "That is not a whole picture. Use a JPEG, PNG, WebP or GIF file.") from None
    saved = BytesIO()
    ImageOps.exif_transpose(small).save(saved, "JPEG", quality=85)
    return saved.getvalue()


def _is_one_pass_jpeg(opened: Image.Image, upload: bytes) -> bool:
    """Any other is held in memory at its full size, however small it is asked for."""
    if not isinstance(opened, JpegImagePlugin.JpegImageFile) or opened.info.get("progressive") or not opened.fp:
        return False
    # Pillow has just read the first scan's header, whose length tells whether it covers every colour.
    length = 6 + 2 * opened.layers
    return upload[: opened.fp.tell() - length + 2].endswith(b"\xff\xda" + length.to_bytes(2))


def _small_on_white(picture: Image.Image) -> Image.Image:
    """A strip at a time, since converting the whole would copy it twice at its full size."""
    factor = max(1, max(picture.size) // LONGEST_SIDE)
    small = Image.new("RGB", (ceil(picture.width / factor), ceil(picture.height / factor)), "white")
    for top in range(0, small.height, _STRIP):
        box = (0, top * factor, picture.width, min(picture.height, (top + _STRIP) * factor))
        strip = picture.crop(box).convert("RGBA").reduce(factor)
        small.paste(strip, (0, top), mask=strip)
    small.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    return small


def _too_large() -> Refusal:
    return Refusal("too_large", "That picture is too large. Use one under 15 MB and 25 megapixels, or 13 for WebP.")
