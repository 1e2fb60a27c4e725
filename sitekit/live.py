"""What a `live/` route is made of. Its view decides access and words one message, and the front does the rest."""

from typing import Any

import msgspec
from django.http import HttpResponse
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.views import APIView

from eventlog.news import Position
from sitekit.codec import JsonRenderer

EVENT_STREAM = "text/event-stream"
_EVENT = {"type": "object", "properties": {"data": {"type": "string", "contentMediaType": "application/json"}}}
GIVES_EVENTS = {(200, EVENT_STREAM): _EVENT}


class News(HttpResponse):
    """The front keeps it open, and asks the view again when one of the streams in `follows` has left that position.

    `edition` differs whenever a page would, and `clock` whenever the round clock has been changed.
    """

    def __init__(self, *, head: int, edition: str, follows: dict[int, Position], clock: str = "") -> None:
        said = {"head": head, "edition": edition} | ({"clock": clock} if clock else {})
        message = msgspec.json.format(msgspec.json.encode(said), indent=0)
        # The last header keeps nginx from holding messages back.
        headers = {"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"}
        super().__init__(b"data: %s\n\n" % message, content_type=EVENT_STREAM, headers=headers)
        self.follows = follows


class LiveView(APIView):
    permission_classes = [AllowAny]  # A public campaign can be watched without an account.

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """A refusal is JSON, though the client accepts only events."""
        return JsonRenderer(), JsonRenderer.media_type
