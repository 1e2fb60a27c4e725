"""A reply that the browser saves as a file."""

import re
import unicodedata

from django.http import HttpResponse
from django.utils.http import content_disposition_header

_MOST_BYTES = 200  # File systems allow 255, and the suffix needs some.


def download(content: bytes, media_type: str, *, name: str, suffix: str, unnamed: str = "unnamed") -> HttpResponse:
    disposition = content_disposition_header(True, (_stem(name) or unnamed) + suffix)
    return HttpResponse(content, content_type=media_type, headers={"Content-Disposition": disposition})


def _stem(name: str) -> str:
    """Like Django's `slugify`, which would drop the vowel signs of Hindi or Thai."""
    letters = unicodedata.normalize("NFKC", name).lower()
    words = re.findall(r"[^\s-]+", "".join(filter(_is_kept, letters)))
    return "-".join(words).encode()[:_MOST_BYTES].decode(errors="ignore").strip("-_")


def _is_kept(character: str) -> bool:
    if "\ufe00" <= character <= "\ufe0f":  # Marks that only choose how an emoji is drawn.
        return False
    return unicodedata.category(character)[0] in "LMN" or character.isspace() or character in "-_"
