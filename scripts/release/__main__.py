"""Writes this version's fixtures and API snapshot to tests/release/fixtures/: `python -m scripts.release`.

Run it once for each release, after setting the version in pyproject.toml, and commit the new folder.
"""

import argparse
import json
import lzma
import os
import shutil
import sys
import tempfile
import tomllib
from io import StringIO
from pathlib import Path

import django
from django.core.management import call_command
from django.db import connection

from scripts.release.contract import snapshot_of

ROOT = Path(__file__).resolve().parents[2]
READERS = {"force.json": "validate", "battle.jsonl": "replay"}


def main() -> None:
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    parser = argparse.ArgumentParser(prog="python -m scripts.release", description=__doc__)
    parser.add_argument("--into", type=Path, default=ROOT / "tests/release/fixtures" / version, help="another folder")
    folder = parser.parse_args().into
    if folder.exists():
        sys.exit(f"{folder} exists, and a release's fixtures never change. Raise the version in pyproject.toml.")
    with tempfile.TemporaryDirectory() as scratch:
        _use_new_site(Path(scratch))
        (draft := Path(scratch, "fixtures")).mkdir()
        _record(draft, Path(scratch))
        connection.close()
        shutil.copytree(draft, folder, copy_function=shutil.copyfile)
    print(f"Wrote {sum(file.stat().st_size for file in folder.iterdir()):,} bytes to {folder}.")


def _use_new_site(home: Path) -> None:
    """Whatever the environment says, so that no real site is touched."""
    for name in [name for name in os.environ if name.startswith(("DATABASE_URL", "REDIS_URL", "TITANLEDGER_"))]:
        del os.environ[name]
    os.environ |= {"TITANLEDGER_HOME": str(home), "DJANGO_SETTINGS_MODULE": "titanledger.settings"}
    django.setup()
    call_command("migrate", verbosity=0)


def _record(folder: Path, scratch: Path) -> None:
    from django.contrib.sessions.models import Session

    from scripts.release.club import Club
    from titanledger.apidocs.document import openapi_document

    club, readings = Club(), {}
    for name, address in club.downloads.items():
        _write(folder / name, club.visitor.fetch(address))
        if command := READERS.get(name.partition(".")[2]):
            call_command(command, folder / name, "--json", stdout=(printed := StringIO()))
            readings[name] = json.loads(printed.getvalue())
    replies = {address: club.visitor.get(address) for address in club.replies}
    expected = {"player": club.user.username, "replies": replies, "pages": club.pages, "files": readings}
    _write(folder / "expected.json.xz", json.dumps(expected, ensure_ascii=False).encode())
    (folder / "openapi.json").write_text(snapshot_of(openapi_document()))

    Session.objects.all().delete()
    call_command("verify")
    call_command("backup", folder / "site.backup", stdout=StringIO())
    with connection.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [str(scratch / "copy")])
    _write(folder / "sqlite-database.xz", (scratch / "copy").read_bytes())


def _write(file: Path, data: bytes) -> None:
    file.write_bytes(lzma.compress(data) if file.suffix == ".xz" else data)


if __name__ == "__main__":
    main()
