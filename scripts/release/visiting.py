"""Uses the site in this process, as a player would."""

import hashlib
from typing import Any

from django.contrib.auth.models import User
from rest_framework.test import APIClient

PASSWORD = "only for fixtures"
TOKEN = "only-for-fixtures"


class Visitor:
    """Any reply but a success raises."""

    def __init__(self, user: User) -> None:
        self._client = APIClient(SERVER_NAME="localhost")
        self._client.force_login(user)

    def fetch(self, path: str) -> bytes:
        return bytes(_checked(self._client.get(path), path).getvalue())

    def get(self, address: str) -> Any:
        """The API's reply as data, or a picture's hash."""
        reply = _checked(self._client.get(f"/api/v1/{address}"), address)
        return reply.json() if "json" in reply["Content-Type"] else hashlib.sha256(reply.getvalue()).hexdigest()

    def send(self, address: str, body: object = None, *, method: str = "POST") -> Any:
        reply = _checked(getattr(self._client, method.lower())(f"/api/v1/{address}", body, format="json"), address)
        return reply.json() if reply.content else None

    def upload(self, address: str, **files: object) -> Any:
        reply = _checked(self._client.post(f"/api/v1/{address}", files, format="multipart"), address)
        return reply.json() if reply.content else None


def _checked(reply: Any, address: str) -> Any:
    if reply.status_code >= 300:
        raise RuntimeError(f"{address} gave {reply.status_code}: {reply.content.decode()[:500]}")
    return reply
