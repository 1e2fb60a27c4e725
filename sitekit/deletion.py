"""Deleting a thing that others may rest on: the refusal, and the page that asks first."""

from collections.abc import Callable, Sequence
from typing import Any

from django.contrib import messages
from django.dispatch import Signal
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from rules_core.refusal import Refusal


class InUse(Refusal):
    def __init__(self, name: str, uses: Sequence[str]) -> None:
        super().__init__("in_use", f"{name} cannot be deleted. {' '.join(uses)}")
        self.uses = uses


def uses_reported(signal: Signal, **thing: Any) -> list[str]:
    """Asks the apps above. Each receiver gives a sentence for each way in which it rests on the thing."""
    return [use for _, uses in signal.send(None, **thing) for use in uses or ()]


def deletion_page(
    request: HttpRequest, template: str, context: dict[str, Any], *, delete: Callable[[], None], then: str
) -> HttpResponse:
    """Asks on a GET and deletes on a POST. `context` holds what `sitekit/deletion.html` needs."""
    if request.method != "POST":
        return render(request, template, context)
    try:
        delete()
    except InUse as refusal:
        return render(request, template, context | {"uses": refusal.uses}, status=400)
    messages.success(request, f"{context['name']} is deleted.")
    return redirect(then)


def already_deleted(request: HttpRequest, what: str, *, then: str) -> HttpResponse:
    """For a second tap, or the Back button."""
    messages.info(request, f"That {what} has been deleted.")
    return redirect(then)
