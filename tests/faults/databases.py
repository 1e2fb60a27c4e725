"""Each database's own way to hold a write half done, and to run out of disk."""

import sqlite3
import subprocess
from contextlib import closing, contextmanager, suppress

import psutil
import psycopg

from tests.support.site import wait_until


class Sqlite:
    def __init__(self, file):
        self.file = file

    def start(self):
        """There is no server."""

    def _connect(self, **options):
        return closing(sqlite3.connect(self.file, isolation_level=None, **options))

    @contextmanager
    def holding_appends(self):
        """An append writes its event and then spins, uncommitted. Gives a function that waits for one to do so."""
        endless = "WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up) SELECT max(n) FROM up"
        with self._connect() as database:
            database.execute(f"CREATE TRIGGER hold AFTER INSERT ON eventlog_event BEGIN SELECT ({endless}); END")
        try:
            yield lambda: wait_until(self._is_held, "an append to get half way")
        finally:
            with self._connect() as database:
                database.execute("DROP TRIGGER hold")

    def _is_held(self):
        with self._connect(timeout=0.5) as database:
            try:
                database.execute("BEGIN IMMEDIATE")
            except sqlite3.OperationalError:
                return True
        return False

    @contextmanager
    def disk_full(self, web):
        """The system refuses the web process's every write to a file."""
        (server,) = web.children()
        server.rlimit(psutil.RLIMIT_FSIZE, (0, psutil.RLIM_INFINITY))
        try:
            yield
        finally:
            server.rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY, psutil.RLIM_INFINITY))


class Postgres:
    def __init__(self, cluster):
        self.cluster = cluster
        self.start = cluster.start

    def sql(self, statement):
        with psycopg.connect(self.cluster.url, autocommit=True) as database:
            cursor = database.execute(statement)
            return cursor.fetchall() if cursor.description else None

    @contextmanager
    def _trigger(self, table, body):
        self.sql(f"CREATE FUNCTION fault() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN {body}; RETURN NULL; END $$")
        self.sql(f"CREATE TRIGGER fault AFTER INSERT OR UPDATE ON {table} FOR EACH ROW EXECUTE FUNCTION fault()")
        try:
            yield
        finally:
            self.sql("DROP FUNCTION fault CASCADE")

    @contextmanager
    def holding(self, table):
        """A write to the table is made and then waits, uncommitted. Gives a function that waits for one to do so."""
        held = "SELECT pid FROM pg_locks WHERE locktype = 'advisory' AND classid = 0 AND objid = 1 AND NOT granted"
        with (
            self._trigger(table, "PERFORM pg_advisory_xact_lock(1)"),
            closing(psycopg.connect(self.cluster.url, autocommit=True)) as holder,
        ):
            holder.execute("SELECT pg_advisory_lock(1)")
            yield lambda: wait_until(lambda: self.sql(held), f"a write to {table} to get half way")

    def holding_appends(self):
        return self.holding("eventlog_event")

    def disk_full(self, web, table="eventlog_event"):
        """The error of a full data disk. It is raised by a trigger, as only root could mount a small disk."""
        return self._trigger(table, "RAISE disk_full USING MESSAGE = 'No space left on device'")

    def refuse_writes(self):
        """The system refuses every write by the server's present processes, as when the write-ahead log has no room.

        The server then panics and restarts them, without the limit.
        """
        for backend in psutil.Process(self.cluster.process.pid).children():
            with suppress(subprocess.CalledProcessError):  # It has just ended.
                subprocess.run(["prlimit", f"--pid={backend.pid}", "--fsize=0:"], check=True, **self.cluster.as_owner)
