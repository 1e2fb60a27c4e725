"""Hands one of the site's own JSON files to a browser."""

import msgspec
from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify


def json_download(document: object, *, name: str, suffix: str = ".json") -> HttpResponse:
    text = msgspec.json.format(msgspec.json.encode(document)) + b"\n"
    disposition = content_disposition_header(True, (slugify(name, allow_unicode=True) or "unnamed") + suffix)
    return HttpResponse(text, content_type="application/json", headers={"Content-Disposition": disposition})
