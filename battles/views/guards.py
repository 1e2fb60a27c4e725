"""What a page does for someone who may not see its battle."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse


def or_sign_in(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """A public battle needs no account. Any other link may be to a signed-out player's own."""

    @wraps(view)
    def guarded(request: HttpRequest, **route: Any) -> HttpResponse:
        try:
            return view(request, **route)
        except Http404:
            if request.user.is_authenticated:
                raise
            return redirect_to_login(request.get_full_path())

    return guarded
