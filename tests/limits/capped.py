"""Runs a reader in a child process that has little memory and processor time to spend."""

import io
import multiprocessing
import resource
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple

from rules_core.refusal import Refusal
from titanledger.backups import archive

SPARE_MEMORY = 256 * 2**20  # Beyond what the imported program takes.
HANG_SECONDS = 30  # Of processor time. It only keeps a broken run from hanging.

# Each child is forked from one that has done the importing.
_CHILDREN = multiprocessing.get_context("forkserver")
_CHILDREN.set_forkserver_preload(["tests.limits.preloaded"])


class Ran(NamedTuple):
    status: int
    stdout: str
    stderr: str


def cap_memory(pid, spare=SPARE_MEMORY):
    taken = int(Path(f"/proc/{pid}/statm").read_text().split()[0]) * resource.getpagesize()
    resource.prlimit(pid, resource.RLIMIT_AS, (taken + spare, taken + spare))


def capped(function, *args):
    """What `function` returns. If it raises or runs past a cap, the test fails with the child's traceback."""
    ours, theirs = _CHILDREN.Pipe(duplex=False)
    child = _CHILDREN.Process(target=_in_child, args=(theirs, function, args))
    child.start()
    theirs.close()
    try:
        return ours.recv()
    except EOFError:
        child.join()
        raise AssertionError(f"The reader crashed or was stopped, with status {child.exitcode}.") from None
    finally:
        child.join()
        ours.close()


def run_capped(*arguments):
    """`titanledger ARGUMENTS`."""
    return capped(_command, [*map(str, arguments)])


def refusal_of(reader, file):
    """The words in which `reader` refuses the file, for use with `capped`."""
    try:
        reader(file)
    except (Refusal, archive.UnreadableBackup) as refusal:
        return str(refusal)
    return None


def _in_child(pipe, function, args):
    cap_memory(multiprocessing.current_process().pid)
    resource.setrlimit(resource.RLIMIT_CPU, (HANG_SECONDS, HANG_SECONDS))
    pipe.send(function(*args))


def _command(arguments):
    from titanledger.cli import main

    sys.argv, status = ["titanledger", *arguments], 0
    with redirect_stdout(io.StringIO()) as stdout, redirect_stderr(io.StringIO()) as stderr:
        try:
            main()
        except SystemExit as stopped:
            status = stopped.code
    return Ran(status, stdout.getvalue(), stderr.getvalue())
