"""Who is waiting in a slow lane, and how far their work has got. A page asks `progress` while it waits."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import takewhile

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from msgspec.structs import asdict

from titanledger.accounts.limits import address_of
from titanledger.front.lane_messages import Progress


@dataclass(eq=False)
class Wait:
    asker: str
    queue: list["Wait"]
    own_turn: asyncio.Lock  # Shared by the asker's other waits in that queue.
    progress: Progress | None = None  # Until its turn comes.

    @property
    def ahead(self) -> int:
        """How many people's work comes first."""
        earlier = takewhile(lambda wait: wait is not self, self.queue.copy())
        return 0 if self.progress else len({wait.asker for wait in earlier})


_waits: list[Wait] = []


@contextmanager
def waiting(wait: Wait) -> Iterator[None]:
    _waits.append(wait)
    try:
        yield
    finally:
        _waits.remove(wait)


def asker_of(request: HttpRequest) -> str:
    """Only tells people apart. Whether the token or session is good is for the view to say."""
    session = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    if credential := request.headers.get("Authorization") or session:
        return f"holder of {credential}"
    return f"visitor at {address_of(request)}"


@require_safe
@never_cache
def progress(request: HttpRequest) -> HttpResponse:
    """The sender's oldest request in a slow lane, or 204 if they have none."""
    asker = asker_of(request)
    for wait in _waits.copy():
        if wait.asker == asker:
            return JsonResponse({"ahead": wait.ahead, **asdict(wait.progress or Progress())})
    return HttpResponse(status=204)
