"""The thread that delivers webhooks. Each web process runs one, with or without Celery.

It alone uses the database. Each request has a thread of its own, so a slow receiver holds up nothing else.
"""

import logging
import threading
from collections import deque

from django.db import close_old_connections

from campaign.webhooks.deliveries import Delivery, finish, take_deliveries
from campaign.webhooks.sending import Reply, send

POLL_SECONDS = 0.5

logger = logging.getLogger(__name__)


class Courier(threading.Thread):
    def __init__(self) -> None:
        super().__init__(name="courier", daemon=True)
        self._answered: deque[tuple[Delivery, Reply]] = deque()
        self._woken = threading.Event()

    def run(self) -> None:
        in_trouble = False
        while True:
            self._woken.wait(POLL_SECONDS)
            self._woken.clear()
            try:
                self._take_turn()
            except Exception as error:  # This thread must outlive anything.
                if not in_trouble:
                    logger.warning("Webhooks have paused, and will resume by themselves: %s", type(error).__name__)
                in_trouble = True
            else:
                in_trouble = False

    def _take_turn(self) -> None:
        try:
            while self._answered:
                finish(*self._answered[0])
                self._answered.popleft()  # Only now, so that an outage of the database cannot cause a second sending.
            for delivery in take_deliveries():
                threading.Thread(target=self._send, args=[delivery], name="webhook", daemon=True).start()
        finally:
            close_old_connections()

    def _send(self, delivery: Delivery) -> None:
        self._answered.append((delivery, send(delivery.address, delivery.payload)))
        self._woken.set()
