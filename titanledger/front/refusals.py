"""The front's own answers, in the shape of every other error."""

import msgspec
from django.template.loader import render_to_string

from sitekit.api import Error
from titanledger.front.pages import Reply, Scope, encoded

RETRY_AFTER_SECONDS = 5


class TurnedAway(Exception):
    def __init__(self, status: int, code: str, message: str) -> None:
        super().__init__(message)
        self.status, self.code = status, code

    def reply_to(self, scope: Scope) -> Reply:
        headers = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
        if self.status in (429, 503):
            headers["Retry-After"] = str(RETRY_AFTER_SECONDS)
        if scope["path"].startswith("/api/"):
            kind, body = "application/json", msgspec.json.encode(Error(self.code, str(self)))
        else:
            page = render_to_string("sitekit/error.html", {"heading": "That was not done", "cure": str(self)})
            kind, body = "text/html; charset=utf-8", page.encode()
        return Reply(self.status, encoded((headers | {"Content-Type": kind}).items()), body)
