"""For the few queries that every tap makes. The ORM takes far longer to write one than the database to run it.

Give a UUID as its `hex` and a time as `stored_time`, which both databases take.
"""

from datetime import datetime
from typing import Any, TypeVar

from django.db import connection
from django.db.models import Model

M = TypeVar("M", bound=Model)


def rows(query: str, *values: Any) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(query, values)
        return list(cursor.fetchall())


def instances(model: type[M], query: str, *values: Any) -> list[M]:
    return list(model._default_manager.raw(query, values))


def instance(model: type[M], query: str, *values: Any) -> M | None:
    return next(iter(instances(model, query, *values)), None)


def changed_rows(statement: str, *values: Any) -> int:
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
        return int(cursor.rowcount)


def stored_time(moment: datetime) -> object:
    return connection.ops.adapt_datetimefield_value(moment)
