"""What the site's own JSON files share: the version of their format, and how one is handed to a browser."""

import msgspec
from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from rules_core.documents import Json
from rules_core.refusal import Unreadable


def check_format(document: Json, *, newest: int) -> None:
    """A file that states no `format` is of the first."""
    stated = document.get("format", 1)
    if type(stated) is not int or stated < 1:
        raise Unreadable("damaged", f"The file’s “format” is not a version number. Use {newest}, or leave it out.")
    if stated > newest:
        raise Unreadable("newer_format", "The file was made by a newer Titan Ledger. Upgrade to read it.")


def json_download(document: object, *, name: str, suffix: str = ".json") -> HttpResponse:
    text = msgspec.json.format(msgspec.json.encode(document)) + b"\n"
    disposition = content_disposition_header(True, (slugify(name, allow_unicode=True) or "unnamed") + suffix)
    return HttpResponse(text, content_type="application/json", headers={"Content-Disposition": disposition})
