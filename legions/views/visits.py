"""What the views share: who is asking, what they sent, and where they mean to go afterwards."""

from typing import cast
from urllib.parse import urlencode

from django.contrib.auth.models import User
from django.forms import BaseForm
from django.http import HttpRequest, QueryDict
from django.utils.http import url_has_allowed_host_and_scheme


def player(request: HttpRequest) -> User:
    """For views that require signing in."""
    return cast(User, request.user)


def onward(request: HttpRequest) -> str:
    """The `?next=` address if it is a path on this site, or else nothing."""
    address = request.GET.get("next", "")
    safe = address.startswith("/") and address.isprintable() and url_has_allowed_host_and_scheme(address, None)
    return address if safe else ""


def onward_query(request: HttpRequest) -> str:
    """What to add to an address so that the next page knows where to go afterwards."""
    address = onward(request)
    return f"?{urlencode({'next': address})}" if address else ""


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def status_of(*forms: BaseForm) -> int:
    return 400 if any(form.errors for form in forms) else 200
