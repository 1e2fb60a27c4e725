"""Tells a phone that nothing is new in one query. Every open battle page asks all evening, and mostly in vain.

A phone's first poll is checked in full: its session, its account and its place in the battle. What was found is then
compiled into a query that gives the log's head only while all of that still holds. So the query is kept, but never its
answer: signing out, a new password or a lost place tells at the very next poll, in every web process.
"""

import hashlib
from typing import Any
from uuid import UUID

from django.contrib.auth.models import AnonymousUser, User
from django.contrib.sessions.models import Session
from django.core.cache import caches
from django.db import connection
from django.db.models import Exists, QuerySet
from django.db.models.functions import Now
from django.http import HttpRequest

from battles.campaign_port import campaign_port
from battles.models import Battle
from eventlog.models import Stream


def head_if_known(request: HttpRequest, battle_id: UUID) -> int | None:
    """The number of the battle's last entry, or None if this phone must be checked in full."""
    query = caches["polls"].get(_key(request, battle_id))
    if query is None:
        return None
    with connection.cursor() as cursor:
        cursor.execute(*query)
        row = cursor.fetchone()
    return row[0] if row else None


def remember(request: HttpRequest, battle: Battle) -> None:
    """Call it once the request's user has been let in to watch."""
    user = request.user
    grounds = [_grounds_to_watch(battle, user)]
    if isinstance(user, User):
        grounds += [
            Session.objects.filter(pk=request.session.session_key, expire_date__gt=Now()),
            User.objects.filter(pk=user.pk, is_active=True, password=user.password),
        ]
    head = Stream.objects.filter(*map(Exists, grounds), pk=battle.stream_id).values_list("head")
    caches["polls"].set(_key(request, battle.pk), head.query.sql_with_params())


def _grounds_to_watch(battle: Battle, user: User | AnonymousUser) -> QuerySet[Any]:
    """Gives rows for as long as this user may watch this battle."""
    if battle.campaign_id:
        return campaign_port().grounds_to_watch(battle, user)
    if battle.creator_id == user.pk:
        return Battle.objects.filter(pk=battle.pk, creator=user.pk)
    return battle.seats.filter(player=user.pk)


def _key(request: HttpRequest, battle_id: UUID) -> str:
    # Hashed, since a cookie may hold anything. Reading the key does not load the session.
    return hashlib.sha256(f"{battle_id} {request.session.session_key}".encode()).hexdigest()
