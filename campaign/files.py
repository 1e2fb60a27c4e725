"""Takes in an uploaded file, and sends out a campaign's download."""

from typing import Any

from django.http import HttpResponse

from campaign.models import Campaign
from sitekit import downloads


def uploaded(request: Any, most: int) -> bytes:
    """One byte more than `most` is enough to refuse a larger file."""
    file = request.FILES.get("file")
    return file.read(most + 1) if file else b""


def download(campaign: Campaign, content: bytes, media_type: str, suffix: str) -> HttpResponse:
    return downloads.download(content, media_type, name=campaign.name, suffix=suffix, unnamed="campaign")
