"""Lets a benchmark script start from any Python. It runs before anything is installed."""

import subprocess
import sys
from contextlib import redirect_stdout
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
NEEDED = ("celery", "django", "eventsourcing", "granian", "msgspec", "playwright", "psutil", "psycopg", "pytest", "uv")


def set_up() -> None:
    """Return if this Python has the dependencies. If not, install them in `.venv` and run the script from there."""
    sys.path += [str(ROOT), str(ROOT / "scripts")]
    if all(map(find_spec, NEEDED)):
        return
    from environment import PYTHON, VENV, prepare

    with redirect_stdout(sys.stderr):
        prepare("requirements-dev.txt")
    if Path(sys.prefix).resolve() != VENV.resolve():
        sys.exit(subprocess.call([PYTHON, *sys.argv]))
