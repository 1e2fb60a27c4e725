"""For the few queries that every tap makes. The ORM takes far longer to write one than the database to run it.

Give a UUID as its `hex` and a time as `stored_time`, which both databases take.
"""

from collections.abc import Callable
from datetime import datetime
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Model

M = TypeVar("M", bound=Model)


def rows(query: str, *values: Any) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(query, values)
        return list(cursor.fetchall())


def instances(model: type[M], where: str, *values: Any) -> list[M]:
    select, read = _reader(model)
    return [read(row) for row in rows(f"{select} WHERE {where}", *values)]


def instance(model: type[M], where: str, *values: Any) -> M | None:
    return next(iter(instances(model, where, *values)), None)


@cache
def _reader(model: type[M]) -> tuple[str, Callable[[tuple[Any, ...]], M]]:
    """What `Model.objects.raw` works out afresh for each query."""
    table, fields = model._meta.db_table, model._meta.concrete_fields
    columns: list[Any] = [field.get_col(table) for field in fields]
    converters = [
        (place, column, convert)
        for place, column in enumerate(columns)
        for convert in connection.ops.get_db_converters(column) + column.get_db_converters(connection)
    ]

    def read(row: tuple[Any, ...]) -> M:
        values, database = list(row), connections[DEFAULT_DB_ALIAS]
        for place, column, convert in converters:
            values[place] = convert(values[place], column, database)
        return model.from_db(DEFAULT_DB_ALIAS, [field.attname for field in fields], values)

    return f"SELECT {', '.join(connection.ops.quote_name(each.target.column) for each in columns)} FROM {table}", read


def changed_rows(statement: str, *values: Any) -> int:
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
        return int(cursor.rowcount)


def stored_time(moment: datetime) -> str | None:
    return connection.ops.adapt_datetimefield_value(moment)
