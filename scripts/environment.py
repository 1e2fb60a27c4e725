"""The checkout's virtual environment, made on first use and refreshed when the pins change.

The scripts run before anything is installed, so they use the standard library only.
"""

import hashlib
import os
import re
import signal
import subprocess
import sys
import sysconfig
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)
PIP = [str(PYTHON), "-m", "pip", "--disable-pip-version-check"]


@contextmanager
def _quiet_on_ctrl_c() -> "Iterator[None]":
    try:
        yield
    except KeyboardInterrupt:
        sys.exit(130)


@_quiet_on_ctrl_c()
def prepare(requirements: str) -> None:
    """Install the project and the pins in that file, unless they are already there."""
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Titan Ledger needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    if sysconfig.get_platform() == "win-arm64":
        sys.exit(
            "This Python is for ARM64, for which granian and psycopg have no Windows packages. "
            "Install the x64 Python from python.org, which Windows 11 also runs, and start this with it."
        )
    # uv compiles nothing, so each of the many processes that follow would compile all that it imports.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    # The path counts, because a virtual environment does not survive a move.
    wanted = hashlib.sha256(
        os.fsencode(ROOT) + (ROOT / requirements).read_bytes() + (ROOT / "pyproject.toml").read_bytes()
    ).hexdigest()
    stamp = VENV / f"{requirements}.installed"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing {requirements} into {VENV}. The first time takes a minute or so.", flush=True)
    if _run("Making a virtual environment", [sys.executable, "-m", "venv", str(VENV)]):
        sys.exit("Could not make a virtual environment. On Debian or Ubuntu, install python3-venv.")
    packages = ["--quiet", "--no-deps", "--requirement", requirements, "--editable", "."]
    if not _install_with_uv(requirements, packages) and _run("Installing with pip", [*PIP, "install", *packages]):
        sys.exit("Could not install the dependencies. Check your connection and pip's message above, then try again.")
    stamp.write_text(wanted)


def _install_with_uv(requirements: str, packages: list[str]) -> bool:
    """Several times quicker, where the pins include it. It does not read pip's settings, so a mirror rules it out."""
    pin = re.search(r"^uv==\S+", (ROOT / requirements).read_text(), re.MULTILINE)
    if not pin or b".index-url=" in subprocess.run([*PIP, "config", "list"], capture_output=True).stdout:
        return False
    commands = (
        [*PIP, "install", "--quiet", pin[0]],
        [str(PYTHON), "-m", "uv", "pip", "install", "--python", str(PYTHON), *packages],
    )
    return not any(_run("Installing with uv", command, quiet=True) for command in commands)


def _run(label: str, command: list[str], *, quiet: bool = False) -> int:
    """Gives the exit status. Meanwhile a terminal shows the seconds going by, since the installers say nothing."""
    output, started = subprocess.DEVNULL if quiet else None, time.monotonic()
    with subprocess.Popen(command, cwd=ROOT, stdout=output, stderr=output) as process:
        line = ""
        while sys.stderr.isatty() and process.poll() is None:
            line = f"{label}: {time.monotonic() - started:.0f} s"
            print(line, end="\r", file=sys.stderr, flush=True)  # The command's own messages then write over it.
            with suppress(subprocess.TimeoutExpired):
                process.wait(1)
        if line:
            print(" " * len(line), end="\r", file=sys.stderr, flush=True)
    return process.returncode


@_quiet_on_ctrl_c()
def become(module: str, *arguments: str) -> NoReturn:
    """Hand this process over to a module of the environment, so that it gets the signals and gives the exit status."""
    command = [str(PYTHON), "-m", module, *arguments]
    if os.name == "nt":  # Windows has no true exec.
        # Ctrl+C reaches the child too, which must be left to stop in its own time.
        signal.signal(signal.SIGINT, lambda *received: None)
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)
