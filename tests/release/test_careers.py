"""The campaigns that the first release stored give their Titans careers, with no step by the host."""

import json
import sqlite3
from contextlib import closing
from urllib.request import Request, urlopen

from scripts.release.visiting import TOKEN
from tests.release.releases import RELEASES, expected_of, unpacked
from tests.support.site import Site, wait_until

RECORD = ("experience", "level", "honours", "rolls_owed", "alive", "battles", "kills")


def read(site, path):
    with urlopen(Request(site.url + path, headers={"Authorization": f"Token {TOKEN}"})) as reply:
        return json.load(reply)


def test_a_legion_shows_the_records_that_its_campaigns_had(tmp_path):
    site, replies = Site(tmp_path), expected_of(RELEASES[0])["replies"]
    site.home.mkdir()
    (file := site.home / "titanledger.sqlite3").write_bytes(unpacked(RELEASES[0] / "sqlite-database.xz"))
    with closing(sqlite3.connect(file)) as database, database:
        # Ada's legions hold namesakes of the Titans that she fields. The ids make them the same Titans.
        database.execute("UPDATE legions_titan SET tag = replace(lower(name), ' ', '-')")
        database.execute("UPDATE legions_titan SET tag = 'pillar' WHERE name = 'Pillar of Salt'")
    rows = [row for address, reply in replies.items() if address.endswith("/crews/") for row in reply["results"]]
    stored = {row["unit"]: [row[key] for key in RECORD] for row in rows if row["player"] == "Ada"}

    with site.serving():
        wait_until(lambda: read(site, "/healthz")["lag"]["streams"] == 0, "the careers")
        legions = [read(site, f"/api/v1/{address}") for address in replies if address.endswith("/titans/")]

    titans = [titan for legion in legions for titan in legion["results"]]
    careers = {titan["id"]: titan["career"] for titan in titans}
    assert (careers["bellwether"]["alive"], careers["bellwether"]["lost"]) == (False, True)
    # The release gave a lost Titan's row to its replacement, which is now a Titan of its own.
    [careers["bellwether"]] = [titan["career"] for titan in titans if titan["replaces"] == "bellwether"]
    assert len(stored) == 9
    assert {unit: [careers[unit][key] for key in RECORD] for unit in stored} == stored
    assert site.run("verify").returncode == 0
