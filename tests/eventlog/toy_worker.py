"""The `titanledger` command with one more projection, which writes a tally's total to a file."""

import os
import signal
from pathlib import Path

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "titanledger.settings"
django.setup()

from eventlog import dispatch, store  # noqa: E402
from tests.eventlog.support import Tally  # noqa: E402
from titanledger.cli import main  # noqa: E402


def project(stream_id):
    if Path("die-once").exists():
        Path("die-once").unlink()
        os.kill(os.getpid(), signal.SIGKILL)
    total = sum(event.body.amount for event in store.read(stream_id, Tally))
    Path(f"total-{stream_id}").write_text(str(total))


dispatch.register("tally", project)
main()
