"""The site makes its own checkpoints, in a way that the WAL-reset bug cannot reach."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.conf import settings

from tests.support.site import Site, wait_until

FILL = f"CREATE TABLE filler AS SELECT zeroblob({2 * settings.SQLITE_LOG_BYTES})"


# It runs in a process of its own, so that it has SQLite whichever database the tests use.
TWO_CHECKPOINTS = """
from django.db import connection
from titanledger.sqlite_log import clear_remnants

def look(execute, sql, *rest):
    if "wal_checkpoint" in sql:
        index = memoryview(open(f"{connection.settings_dict['NAME']}-shm", "rb").read()).cast("I")
        print(index[4] - index[24])  # The pages not yet copied: mxFrame less nBackfill, in SQLite's published format.
    return execute(sql, *rest)

with connection.execute_wrapper(look):
    clear_remnants()
    clear_remnants()
print(*connection.cursor().execute("PRAGMA wal_autocheckpoint").fetchone())
"""


def test_no_checkpoint_starts_on_a_log_that_is_wholly_copied(tmp_path):
    site = Site(tmp_path)
    site.home.mkdir()

    *waiting, automatic = site.run("shell", "--no-imports", "--verbosity=0", "-c", TWO_CHECKPOINTS).stdout.split()

    assert (waiting, automatic) == (["1", "1"], "0")


def test_a_first_start_says_what_it_does_and_the_running_site_keeps_its_log_short(tmp_path):
    site = Site(tmp_path)
    file = site.home / "titanledger.sqlite3"

    with site.serving(), closing(sqlite3.connect(file, isolation_level=None)) as other:
        assert site.log().startswith("Starting Titan Ledger...\nPreparing the database...\nTitan Ledger is at")
        other.executescript(f"PRAGMA wal_autocheckpoint=0; {FILL}")

        wait_until(lambda: Path(f"{file}-wal").stat().st_size <= settings.SQLITE_LOG_BYTES, "a checkpoint")
        assert file.stat().st_size > 2 * settings.SQLITE_LOG_BYTES
