"""Sessions that last from a player's latest visit. This module is also Django's `SESSION_ENGINE`."""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.contrib.sessions.backends import db
from django.contrib.sessions.middleware import SessionMiddleware
from django.contrib.sessions.models import Session
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from eventlog.plain_sql import instance

RENEW_AFTER = timedelta(hours=1)


class SessionStore(db.SessionStore):  # Its name salts the stored sessions, so it must stay that of Django's.
    ends: datetime | None = None  # Known once the session has been loaded.

    def load(self) -> dict[str, Any]:
        row = instance(Session, "session_key = %s", self.session_key)
        if row is None or row.expire_date <= timezone.now():
            self._session_key = None  # As Django's does, so that nobody can choose their own key.
            return {}
        self.ends = row.expire_date
        return self.decode(row.session_data)

    def renew_if_due(self) -> bool:
        """Writes the date alone, so that it cannot undo what another request has just done to the session."""
        if self.ends is None or self.modified:
            return False
        ends = timezone.now() + timedelta(seconds=self.get_session_cookie_age())
        if ends - self.ends > RENEW_AFTER:
            with suppress(DatabaseError):  # On a full disk, reading goes on.
                return bool(self.model.objects.filter(pk=self.session_key).update(expire_date=ends))
        return False


class RenewingSessions(SessionMiddleware):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        session: Any = getattr(request, "session", None)
        # Never on a post, so that a tap pays nothing for it.
        if request.method == "GET" and isinstance(session, SessionStore) and session.renew_if_due():
            response.set_cookie(
                settings.SESSION_COOKIE_NAME,
                str(session.session_key),
                max_age=settings.SESSION_COOKIE_AGE,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite=settings.SESSION_COOKIE_SAMESITE,
            )
        return super().process_response(request, response)
