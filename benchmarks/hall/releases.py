"""Each release as a running site on SQLite, with battles of five Titans a side, and two signed-in players at each."""

import io
import json
import subprocess
import sys
import tarfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from dataclasses import dataclass
from pathlib import Path

from harness.dependencies import ROOT
from harness.timing import require

from hall.phones import Phone, PollingPhone, StreamingPhone
from tests.support.site import Site

FIRST_RELEASE = "fea7a3a"
# Each release sets its tables with its own sample, and the two samples field the same forces.
_SEATS = "import django, json; django.setup(); import {}; print(json.dumps({}.seats_and_taps({})[0]))"


@dataclass(frozen=True)
class Release:
    folder: Path
    python: str
    sample: str
    phone: type[Phone]
    pip: str  # Selects what a player taps to add heat to the Titan on show,
    vent: str  # and to take it away.


@dataclass(frozen=True)
class Hall:
    release: Release
    site: Site
    pid: int
    seats: list[tuple[str, str]]  # Each player's page and cookie, two to a battle.

    def phone(self, battle: int, player: int) -> Phone:
        return self.release.phone(self.site.port, *self.seats[2 * battle + player])


def today() -> Release:
    holes = ".stage .current .holes[aria-label='Plasma reactor'] button"
    return Release(ROOT, sys.executable, "samples.club_night", StreamingPhone, f"{holes} >> nth=1", f"{holes} >> nth=0")


def first_release(folder: Path) -> Release:
    """Installed with its own pins."""
    archive = subprocess.run(["git", "archive", FIRST_RELEASE], cwd=ROOT, capture_output=True)
    require(archive.returncode == 0, f"This needs a git clone that has commit {FIRST_RELEASE}, so not a shallow one.")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    python, uv = str(folder / ".venv/bin/python"), [sys.executable, "-m", "uv", "--quiet"]
    subprocess.run([*uv, "venv", "--python", sys.executable], cwd=folder, check=True)
    packages = ["--compile-bytecode", "--no-deps", "--requirement", "requirements.txt", "--editable", "."]
    subprocess.run([*uv, "pip", "install", "--python", python, *packages], cwd=folder, check=True)
    reactor = ".terminal.current .gauge:has-text('Reactor') >> nth=0 >> button"
    return Release(folder, python, "club_night", PollingPhone, f"{reactor}.worse", f"{reactor}.better")


@contextmanager
def open_hall(release: Release, folder: Path, battles: int) -> Iterator[Hall]:
    site = Site(folder, command=(release.python, "-P", "-m", "titanledger"), PYTHONPATH=str(release.folder))
    site.home.mkdir(parents=True)
    migration = site.run("migrate")
    require(migration.returncode == 0, f"Could not migrate a scratch database:\n{migration.stderr}")
    seats = subprocess.check_output(
        [release.python, "-c", _SEATS.format(release.sample, release.sample, battles)],
        cwd=release.folder / "benchmarks",
        env=site.environment | {"DJANGO_SETTINGS_MODULE": "titanledger.settings"},
    )
    with ExitStack() as stack:
        server = stack.enter_context(site.serving())
        yield Hall(release, site, server.pid, json.loads(seats))
        with redirect_stdout(io.StringIO()):  # A site prints its log as it stops.
            stack.close()
    require('"level": "ERROR"' not in site.log(), f"The site logged an error:\n{site.log()}")
