"""What views share: who is asking, and what they sent."""

from typing import cast

from django.contrib.auth.models import User
from django.forms import BaseForm
from django.http import HttpRequest, QueryDict


def player(request: HttpRequest) -> User:
    """For views that require signing in."""
    return cast(User, request.user)


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def status_of(*forms: BaseForm) -> int:
    return 400 if any(form.errors for form in forms) else 200
