"""The folder that holds a site's own data. Nothing is written there until something needs it."""

import os
import secrets
from contextlib import suppress
from functools import cache
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path

_OWN_FILES = ("titanledger.sqlite3*", "*.backup", "secret-key*")


def data_folder() -> Path:
    chosen = os.environ.get("TITANLEDGER_HOME")
    return Path(chosen).expanduser().absolute() if chosen else user_data_path("titanledger", appauthor=False)


def make_data_folder() -> Path:
    """A folder that the host made keeps its mode, so the site's files in it are closed to other users one by one."""
    folder = data_folder()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    for file in (file for pattern in _OWN_FILES for file in folder.glob(pattern)):
        with suppress(OSError):  # It may be another user's, or have just gone.
            file.chmod(file.stat().st_mode & 0o700)
    return folder


@cache
def secret_key() -> str:
    """The key that signs sessions, made on first use and readable by its owner alone."""
    file = make_data_folder() / "secret-key"
    # The web process and a worker may start at the same moment, and must agree.
    with FileLock(file.with_suffix(".lock")):
        if not file.exists() or not file.read_text().strip():
            file.touch(mode=0o600)
            file.write_text(secrets.token_urlsafe(50))
        return file.read_text().strip()
