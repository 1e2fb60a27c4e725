"""The upgrade takes notes and stratagems out of the forces that the first release stored."""

import json
import sqlite3
from contextlib import closing

from tests.release.releases import RELEASES, unpacked
from tests.support.site import Site


def test_notes_move_to_their_owner_or_go_if_the_account_has(tmp_path):
    site = Site(tmp_path)
    site.home.mkdir()
    (file := site.home / "titanledger.sqlite3").write_bytes(unpacked(RELEASES[0] / "sqlite-database.xz"))
    with closing(sqlite3.connect(file)) as database, database:
        (force,) = database.execute("SELECT id FROM legions_force WHERE ruleset = 'titanicus-2018'").fetchone()
        (kept,), (gone,) = database.execute("SELECT id FROM campaign_member WHERE force IS NOT NULL LIMIT 2")
        noted = "UPDATE campaign_member SET force = json_set(force, '$.notes', ?) WHERE id = ?"
        database.executemany(noted, [("Plugh", kept), ("Xyzzy", gone)])
        database.execute("UPDATE campaign_member SET user_id = NULL, name = 'Former player' WHERE id = ?", [gone])
        database.execute(
            "UPDATE legions_force SET document = json_set(document, '$.notes', 'Plugh') WHERE id = ?", [force]
        )

    assert site.run("adduser", "Newcomer").returncode == 0

    with closing(sqlite3.connect(file)) as database:
        own = database.execute("SELECT document, private FROM legions_force WHERE id = ?", [force]).fetchone()
        entered = database.execute("SELECT force, private FROM campaign_member WHERE id = ?", [kept]).fetchone()
    assert [[json.loads(part).get("notes") for part in row] for row in (own, entered)] == [[None, "Plugh"]] * 2
    assert not any(b"Xyzzy" in each.read_bytes() for each in site.home.glob("titanledger.sqlite3*"))
