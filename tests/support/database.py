"""Lets Django empty the test database, which the event log's triggers would refuse."""

import pytest
from django.db import connection

from eventlog import triggers


@pytest.fixture(scope="session", autouse=True)
def _flush_past_the_triggers():
    operations = type(connection.ops)
    flush = operations.execute_sql_flush

    def unguarded_flush(self, statements):
        triggers.remove(self.connection)
        try:
            flush(self, statements)
        finally:
            triggers.install(self.connection)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(operations, "execute_sql_flush", unguarded_flush)
        yield
