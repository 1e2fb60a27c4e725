"""`backup` and `restore`, as real commands where a second site is needed."""

import gzip
import json
import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from django.db import connection

from eventlog.models import Stream
from tests.support.site import Site
from titanledger.backups import archive, save

HEADER = archive.Header(archive.VERSION, datetime(2026, 1, 1, tzinfo=UTC), [])

POPULATE = """
from django.contrib.auth.models import User
from django.core.management import call_command
from campaign.models import Member, Picture
from legions.titans.services import add_titan
from legions.titans.services import create_legion
from legions.showcase import models as showcase
from titanledger.accounts.tokens import issue_token
from titanledger.demo.campaigns import play_campaign, sample_of
call_command("migrate", verbosity=0)
play_campaign(sample_of("titanicus-ii"))
Picture.objects.create(member=Member.objects.first(), unit="Émile's", jpeg=bytes(range(256)))
legion = create_legion(owner=User.objects.first(), name="Ash Walkers", ruleset="titanicus-ii")
titan = add_titan(legion=legion, name="Ember", kind="Reaver")
showcase.Picture.objects.create(titan=titan, jpeg=bytes(range(256)))
showcase.Inscription.objects.create(titan=titan, words="She held Karsk.")
showcase.BattleNote.objects.create(titan=titan, battle=legion.pk, text="A lucky shot")
showcase.Livery.objects.create(legion=legion, armour="#9c2222", panels="#26262b", trim="#dcb562")
showcase.PageLink.objects.create(legion=legion)
issue_token(user=User.objects.first(), label="Phone")
User.objects.create(id=900, username="Gone").delete()
call_command("backup", {file!r})
"""

RESTORE_AND_BACK_UP = """
from django.contrib.auth.models import User
from django.core.management import call_command
call_command("restore", {source!r})
call_command("backup", {copy!r})
assert User.objects.create(username="New").pk == 901
"""


def run(site, *args):
    done = site.run(*args)
    assert done.returncode == 0, done.stderr
    return done


def contents(file):
    """Each table's last id and rows. PostgreSQL respells JSON columns, so those are compared by value."""
    tables = {}
    for record in list(archive.read(file))[1:]:
        if isinstance(record, archive.SavedTable):
            rows = []
            tables[record.name] = {"last_id": record.last_id, "rows": rows}
            exact = record.name.startswith("eventlog")
        else:
            rows.append([cell if exact or str(cell)[:1] not in ("{", "[") else json.loads(cell) for cell in record])
    return tables


def test_a_site_moves_to_the_other_database_and_back_unchanged(fresh_site, tmp_path):
    first, last = Site(tmp_path / "first"), Site(tmp_path / "last")
    out, back, again = (tmp_path / name for name in ("out", "back", "again"))
    first.home.mkdir(parents=True)
    run(first, "shell", "-c", POPULATE.format(file=str(out)))

    run(fresh_site, "shell", "-c", RESTORE_AND_BACK_UP.format(source=str(out), copy=str(back)))
    run(last, "shell", "-c", RESTORE_AND_BACK_UP.format(source=str(back), copy=str(again)))

    before = contents(out)
    assert all(before[name]["rows"] for name in ("eventlog_event", "campaign_standing", "campaign_picture"))
    assert all(
        before[f"legions_{name}"]["rows"] for name in ("picture", "inscription", "battlenote", "livery", "pagelink")
    )
    assert before["titanledger_apitoken"]["rows"]
    assert before["auth_user"]["last_id"] == 900
    assert contents(back) == before
    assert contents(again) == before
    assert stat.S_IMODE(back.stat().st_mode) == 0o600


def test_an_older_site_is_backed_up_before_its_upgrade_and_that_backup_restores(tmp_path):
    site = Site(tmp_path)
    site.home.mkdir()
    insert = "INSERT INTO eventlog_stream VALUES (7, 'old', 0, '', 0, 0, 0, NULL, NULL, 0, '')"
    run(site, "migrate", "eventlog", "0001")
    with closing(sqlite3.connect(site.home / "titanledger.sqlite3")) as database, database:
        database.execute(insert)

    notice = run(site, "adduser", "Ada").stderr

    [file] = site.home.glob("before-upgrade-*.backup")
    assert str(file) in notice
    assert "auth_user" not in contents(file)
    other = Site(tmp_path / "other")
    run(other, "restore", file)
    with closing(sqlite3.connect(other.home / "titanledger.sqlite3")) as database:
        assert database.execute("SELECT id, kind FROM eventlog_stream").fetchall() == [(7, "old")]
        assert database.execute("SELECT * FROM auth_user").fetchall() == []


def test_a_write_during_a_backup_goes_ahead_and_is_not_in_it(transactional_db, tmp_path, monkeypatch):
    def write():
        Stream.objects.create(kind="late")
        connection.close()

    def interrupted(model, rows=save._rows):
        if model._meta.db_table == "auth_user":
            with ThreadPoolExecutor() as elsewhere:
                elsewhere.submit(write).result()
        return rows(model)

    Stream.objects.create(kind="early")
    monkeypatch.setattr(save, "_rows", interrupted)

    call_command("backup", tmp_path / "b")

    assert [row[1] for row in contents(tmp_path / "b")["eventlog_stream"]["rows"]] == ["early"]
    assert Stream.objects.count() == 2


def test_a_site_with_data_is_not_restored_over(transactional_db, tmp_path):
    call_command("backup", tmp_path / "b")
    User.objects.create(username="Ada")

    with pytest.raises(CommandError, match="not empty") as refusal:
        call_command("restore", tmp_path / "b")

    assert refusal.value.returncode == 1
    assert User.objects.get().username == "Ada"


def repacked(change):
    return lambda data: gzip.compress(change(gzip.decompress(data)))


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: b"", "not a Titan Ledger backup"),
        (lambda data: b"Player,Score\n", "not a Titan Ledger backup"),
        (lambda data: data[:-3], "damaged"),
        (lambda data: data + b"more", "damaged"),
        (lambda data: data + data, "damaged"),
        (repacked(lambda text: text.replace(b"Ada", b"Eve")), "damaged"),
        (repacked(lambda text: text.replace(b"Ada", b"\xff")), "damaged"),
        (repacked(lambda text: text[: text.index(b'{"type":"end"')]), "damaged"),
        (repacked(lambda text: text.replace(b'"version":1', b'"version":2')), "newer"),
    ],
)
def test_a_spoilt_file_is_refused_without_touching_the_database(tmp_path, spoil, message):
    file = tmp_path / "b"
    archive.write(file, [HEADER, archive.SavedTable("people", ["name"], None), ["Ada"]])
    file.write_bytes(spoil(file.read_bytes()))

    with pytest.raises(CommandError, match=message) as refusal:
        call_command("restore", file)

    assert refusal.value.returncode == 2


def test_a_failed_backup_leaves_the_earlier_one(tmp_path):
    def filling_the_disk():
        yield HEADER
        raise OSError(28, "No space left on device")

    file = tmp_path / "b"
    archive.write(file, [HEADER, ["earlier"]])

    with pytest.raises(archive.BackupRefused, match="No space"):
        archive.write(file, filling_the_disk())

    assert list(archive.read(file)) == [HEADER, ["earlier"]]
    assert list(tmp_path.iterdir()) == [file]


def test_a_backup_replaces_no_other_kind_of_file(tmp_path):
    file = tmp_path / "notes.txt"
    file.write_text("Mine")

    with pytest.raises(archive.BackupRefused, match="not a backup"):
        archive.write(file, [HEADER])

    assert file.read_text() == "Mine"
