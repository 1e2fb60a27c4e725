"""Takes in an uploaded file, and sends out a campaign's download."""

from typing import Any

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from campaign.models import Campaign


def uploaded(request: Any, most: int) -> bytes:
    """One byte more than `most` is enough to refuse a larger file."""
    file = request.FILES.get("file")
    return file.read(most + 1) if file else b""


def download(campaign: Campaign, content: bytes, media_type: str, suffix: str) -> HttpResponse:
    disposition = content_disposition_header(True, (slugify(campaign.name) or "campaign") + suffix)
    return HttpResponse(content, content_type=media_type, headers={"Content-Disposition": disposition})
