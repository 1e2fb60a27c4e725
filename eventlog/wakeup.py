"""How a write tells this process's dispatcher that there is work. Setting a flag cannot block or fail a request."""

import threading

from django.db import transaction

work_waiting = threading.Event()


def wake_on_commit() -> None:
    transaction.on_commit(work_waiting.set)
