"""A slow lane's process. It answers the jobs on its standard input, and ends when the web process does."""

import logging
import os
import signal
import sys
from typing import Any

import django
import msgspec

from titanledger.start_up import loading_code

NICENESS = 10


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches every process, and the web process ends this one.
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    pipe, sys.stdout = sys.stdout.buffer, sys.stderr
    logging.captureWarnings(True)
    with loading_code():
        django.setup()
    from sitekit.lanes import progressed
    from titanledger.front.lane_messages import Finished, Job, Progress
    from titanledger.front.pages import Pages

    def tell(message: Progress | Finished) -> None:
        try:
            pipe.write(msgspec.json.encode(message) + b"\n")
            pipe.flush()
        except BrokenPipeError:
            os._exit(1)

    def tell_progress(doing: str, done: int, total: int, **_: Any) -> None:
        if done % (total // 100 + 1) == 0:
            tell(Progress(doing, done, total))

    progressed.connect(tell_progress)
    pages = Pages()
    for line in sys.stdin.buffer:
        job = msgspec.json.decode(line, type=Job)
        with job.request_file.open("rb") as body:
            reply = pages.answer(msgspec.structs.asdict(job), body)
        job.reply_file.write_bytes(reply.body)
        tell(Finished(reply.status, reply.headers))


if __name__ == "__main__":
    main()
