"""What views share: who is asking, what they sent, and how a refusal is shown.

A page with a form is written like this, with `{% csrf_token %}{% key %}` inside its form element:

    form = RenameForm(posted(request))
    if form.is_valid():
        with show_refusal(form):
            rename(actor=player(request), key=request_key(request), **form.cleaned_data)
            return redirect(...)
    return render_page(request, "rename.html", {"form": form})

An API view uses `player` and `request_key` too. It lets a refusal rise, and `sitekit.api.handle_error` answers it.
"""

import hashlib
import json
import secrets
from dataclasses import dataclass
from typing import Any

import msgspec
from django.contrib import messages
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from rest_framework.request import Request

from rules_core.refusal import Refusal
from sitekit.downloads import download
from sitekit.posts import ENVELOPE


def player(request: HttpRequest) -> User:
    """The signed-in user of a page or an API call. A visitor who is not signed in gets a 403."""
    if not isinstance(request.user, User):
        raise PermissionDenied("Sign in first.")
    return request.user


def request_key(request: HttpRequest) -> str:
    """The idempotency key, which is the same when a request is sent again, so that it acts only once.

    An API call gives it as `Idempotency-Key`. A form's is made from its `{% key %}` and its other fields, so another
    button of the same form is another action. A request with neither gets a new key.
    """
    if isinstance(request, Request):
        return request.headers.get("Idempotency-Key") or secrets.token_hex()
    if not request.POST.get("key"):
        return secrets.token_hex()
    content = sorted((name, values) for name, values in request.POST.lists() if name not in ENVELOPE)
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()


def posted(request: HttpRequest) -> QueryDict | None:
    """The data for a Django form, which stays unbound on a GET."""
    return request.POST if request.method == "POST" else None


@dataclass
class show_refusal:  # noqa: N801 (a context manager, named as `contextlib.suppress` is)
    """Ends its `with` block at a `Refusal`, and puts the refusal where the player will read it.

    `show_refusal(form)` makes it an error of a Django form, or of one field with `show_refusal(form, "name")`.
    `show_refusal(context)` stores it as `context["refusal"]`, for a page with no Django form.
    `show_refusal(request)` makes it a message on the next page, for a view that redirects either way.
    """

    where: BaseForm | dict[str, Any] | HttpRequest
    field: str | None = None

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        if not isinstance(error, Refusal):
            return False
        if isinstance(self.where, BaseForm):
            self.where.add_error(self.field, error.message)
        elif isinstance(self.where, dict):
            self.where["refusal"] = error
        else:
            messages.error(self.where, error.message)
        return True


def render_page(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    """Django's `render`, with status 400 if the context holds a `refusal` or a form with errors."""
    refused = context.get("refusal") or any(isinstance(each, BaseForm) and each.errors for each in context.values())
    return render(request, template, context, status=400 if refused else 200)


def json_download(document: object, *, name: str, suffix: str = ".json") -> HttpResponse:
    text = msgspec.json.format(msgspec.json.encode(document)) + b"\n"
    return download(text, "application/json", name=name, suffix=suffix)
