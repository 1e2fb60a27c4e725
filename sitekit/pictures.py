"""An uploaded picture. Only its pixels are kept, so the place where it was taken is never served."""

from contextlib import suppress
from hashlib import sha256
from io import BytesIO
from math import ceil

from django.http import HttpRequest, HttpResponse, HttpResponseNotModified
from django.utils.http import quote_etag
from PIL import ExifTags, Image, ImageOps, JpegImagePlugin
from rest_framework.request import Request

from rules_core.refusal import Refusal

MOST_BYTES = 15 * 2**20
MOST_PIXELS = 25_000_000
MOST_WEBP_PIXELS = 13_000_000  # Its decoder holds four copies.
MOST_BASELINE_PIXELS = 178_956_970  # It is decoded at down to an eighth of its width.
LONGEST_UPLOADED_SIDE = 30_000
LONGEST_SIDE = 1200
SMALL_SIDE = 300
FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
ACCEPTED = ",".join(f"image/{name.lower()}" for name in FORMATS)
_HEIC = (b"ftypheic", b"ftypheix", b"ftypmif1")
_STRIP = 64  # Rows of the smaller picture.


def uploaded(request: HttpRequest | Request, field: str = "picture") -> bytes:
    """The file sent as `field`, or enough of it to know that it is too large."""
    return file.read(MOST_BYTES + 1) if (file := request.FILES.get(field)) else b""


def served(request: HttpRequest | Request, jpeg: bytes | memoryview) -> HttpResponse:
    """`?small` asks for a size that suits a list. A browser asks again each time, since access can end."""
    small = "small" in request.GET
    etag = quote_etag(f"{sha256(jpeg).hexdigest()[:32]}{'-small' * small}")
    headers = {"Cache-Control": "private, no-cache", "ETag": etag}
    if request.headers.get("If-None-Match", "").removeprefix("W/") == etag:
        return HttpResponseNotModified(headers=headers)
    return HttpResponse(_shrunk(bytes(jpeg)) if small else bytes(jpeg), content_type="image/jpeg", headers=headers)


def reencoded(upload: bytes, longest_side: int = LONGEST_SIDE, quality: int = 85) -> bytes:
    if len(upload) > MOST_BYTES:
        raise _too_large(f"Use a file under {MOST_BYTES // 2**20} MB.")
    if upload[4:12] in _HEIC:
        how = "Choose it from your phone’s photo library, which sends a JPEG, or save it as a JPEG first."
        raise Refusal("not_a_picture", f"That is a HEIC picture, which this site cannot read. {how}")
    try:
        with _opened(upload) as opened:
            one_pass = _is_one_pass_jpeg(opened, upload)
            _check_size(opened, one_pass=one_pass)
            if one_pass:  # Asked for in its own shape, or a panorama's short side would keep it at full size.
                width, height = (max(1, side * longest_side // max(opened.size)) for side in opened.size)
                opened.draft("RGB", (width, height))
            small = _small_on_white(opened, longest_side)
            with suppress(Exception):  # A damaged note from the camera is no reason to refuse its picture.
                small.getexif()[ExifTags.Base.Orientation] = int(opened.getexif()[ExifTags.Base.Orientation])
    except Image.DecompressionBombError:
        raise _too_large(f"Use one of at most {MOST_PIXELS // 10**6} megapixels, or 13 for WebP.") from None
    except (OSError, ValueError, SyntaxError):
        raise Refusal("not_a_picture", "That is not a whole picture. Use a JPEG, PNG, WebP or GIF file.") from None
    saved = BytesIO()
    ImageOps.exif_transpose(small).save(saved, "JPEG", quality=quality)
    return saved.getvalue()


def _opened(upload: bytes) -> Image.Image:
    """Many cameras put a second image after a JPEG (MPO). Read as a plain JPEG, such a file is its first image."""
    if upload.startswith(b"\xff\xd8\xff"):
        return JpegImagePlugin.JpegImageFile(BytesIO(upload))
    return Image.open(BytesIO(upload), formats=FORMATS)


def _check_size(opened: Image.Image, *, one_pass: bool) -> None:
    size = f"It is {opened.width:,} × {opened.height:,} pixels"
    if max(opened.size) > LONGEST_UPLOADED_SIDE:
        raise _too_large(f"{size}, and a side may have at most {LONGEST_UPLOADED_SIDE:,}. Crop or shrink it.")
    kind, most = {
        "JPEG": ("baseline JPEG", MOST_BASELINE_PIXELS) if one_pass else ("progressive JPEG", MOST_PIXELS),
        "WEBP": ("WebP", MOST_WEBP_PIXELS),
    }.get(str(opened.format), (opened.format, MOST_PIXELS))
    if opened.width * opened.height > most:
        raise _too_large(f"{size}, and a {kind} may have at most {most // 10**6} megapixels. Shrink it.")


def _shrunk(jpeg: bytes) -> bytes:
    saved = BytesIO()
    with Image.open(BytesIO(jpeg), formats=["JPEG"]) as picture:
        picture.thumbnail((SMALL_SIDE, SMALL_SIDE))
        picture.save(saved, "JPEG", quality=80)
    return saved.getvalue()


def _is_one_pass_jpeg(opened: Image.Image, upload: bytes) -> bool:
    """Any other is held in memory at its full size, however small it is asked for."""
    if not isinstance(opened, JpegImagePlugin.JpegImageFile) or opened.info.get("progressive") or not opened.fp:
        return False
    # Pillow has just read the first scan's header, whose length tells whether it covers every colour.
    length = 6 + 2 * opened.layers
    return upload[: opened.fp.tell() - length + 2].endswith(b"\xff\xda" + length.to_bytes(2))


def _small_on_white(picture: Image.Image, longest_side: int) -> Image.Image:
    """A strip at a time, since converting the whole would copy it twice at its full size."""
    factor = max(1, max(picture.size) // longest_side)
    small = Image.new("RGB", (ceil(picture.width / factor), ceil(picture.height / factor)), "white")
    for top in range(0, small.height, _STRIP):
        box = (0, top * factor, picture.width, min(picture.height, (top + _STRIP) * factor))
        strip = picture.crop(box).convert("RGBA").reduce(factor)
        small.paste(strip, (0, top), mask=strip)
    small.thumbnail((longest_side, longest_side))
    return small


def _too_large(why: str) -> Refusal:
    return Refusal("too_large", f"That picture is too large. {why}")
