"""The page that a player goes to afterwards, such as the campaign that sent them to build a force."""

from urllib.parse import urlencode

from django.http import HttpRequest
from django.utils.http import url_has_allowed_host_and_scheme


def next_page(request: HttpRequest) -> str:
    """The `?next=` address if it is a path on this site, or else nothing."""
    address = request.GET.get("next", "")
    safe = address.startswith("/") and address.isprintable() and url_has_allowed_host_and_scheme(address, None)
    return address if safe else ""


def next_query(request: HttpRequest) -> str:
    """What to add to an address so that the next page knows where to go afterwards."""
    address = next_page(request)
    return f"?{urlencode({'next': address})}" if address else ""
