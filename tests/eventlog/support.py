"""A toy kind of event, and a way to run things at the same moment."""

import threading
import uuid
from concurrent.futures import ThreadPoolExecutor

import msgspec
from django.db import connection

from eventlog import store

KNOWN = {"tally": 2}


class Tally(msgspec.Struct, frozen=True):
    amount: int
    note: str = ""


def add(stream, amount=1, **changes):
    usual = {"after": store.head(stream.pk), "name": "tally", "actor_id": 7, "key": uuid.uuid4().hex}
    return store.append(stream_id=stream.pk, body=Tally(amount), **usual | changes)


def amounts(stream, **span):
    return [event.body.amount for event in store.read(stream.pk, Tally, KNOWN, **span)]


def together(count, job):
    """Run `job(0)` to `job(count - 1)` in threads that start at once, each on its own connection."""
    start = threading.Barrier(count)

    def run(index):
        start.wait()
        try:
            return job(index)
        finally:
            connection.close()

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(run, range(count)))
