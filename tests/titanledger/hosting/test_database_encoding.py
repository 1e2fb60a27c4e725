import psycopg
import pytest

from tests.support.services import Unavailable, private_postgres
from tests.support.site import Site, with_database


@pytest.fixture
def cluster():
    try:
        with private_postgres(fsync="off") as running:
            yield running
    except Unavailable as missing:
        pytest.skip(str(missing))


def test_a_database_that_cannot_hold_every_name_is_refused_untouched_but_may_be_backed_up(cluster, tmp_path):
    with psycopg.connect(cluster.url, autocommit=True) as server:
        server.execute("CREATE DATABASE club ENCODING 'SQL_ASCII' TEMPLATE template0")
    site = Site(tmp_path, DATABASE_URL=with_database(cluster.url, "club"))

    refused = site.run("serve", "--port", site.port)

    assert refused.returncode == 1
    assert "SQL_ASCII" in refused.stderr
    assert "createdb --encoding=UTF8" in refused.stderr
    assert "no site" in site.run("backup", tmp_path / "club.backup").stderr
