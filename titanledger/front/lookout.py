"""The one thread that looks for news on behalf of all of a process's streams.

It decides nothing. When a log has moved it sends each watcher's own request through Django again, and passes on what
the view says. So whoever has lost access is refused as on any page, and their stream ends with nothing more said.
"""

import logging
import threading
import time
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from io import BytesIO
from operator import attrgetter
from queue import Empty, SimpleQueue

from django.db import close_old_connections

from eventlog import news
from eventlog.outages import outage_in
from titanledger.front.pages import Pages, Reply, Scope

# Every watched log is read this often, since on SQLite another process cannot announce its writes.
ROUND_SECONDS = 0.25
# Quiet streams are checked in turn too, as losing access need not move a log. This bounds the cost of that.
CHECKS_A_ROUND = 5
CHECK_SECONDS = 2

logger = logging.getLogger(__name__)


@dataclass(eq=False)
class Watcher:
    scope: Scope
    last: Reply
    say: Callable[[bytes | None], object]  # None ends the stream.
    checked: float = field(default_factory=time.monotonic)


class Lookout(threading.Thread):
    def __init__(self, pages: Pages) -> None:
        super().__init__(name="lookout", daemon=True)
        self._pages = pages
        self._watchers: set[Watcher] = set()
        self._announced: SimpleQueue[int] = SimpleQueue()
        self._due: dict[Watcher, None] = {}  # The newest first, so that a crowded dashboard does not delay a table.
        self._next_round = 0.0

    def add(self, watcher: Watcher) -> None:
        self._watchers.add(watcher)

    def remove(self, watcher: Watcher) -> None:
        self._watchers.discard(watcher)

    def run(self) -> None:
        news.listen(self._announced.put)
        while True:
            try:
                self._look()
                if self._due:
                    self._ask_again(self._due.popitem()[0])
            except Exception as error:  # This thread must outlive anything.
                if not outage_in(error):
                    logger.exception("Could not look for news.")
                time.sleep(ROUND_SECONDS)
            finally:
                close_old_connections()

    def _look(self) -> None:
        try:
            moved = self._announced.get(timeout=0 if self._due else max(0, self._next_round - time.monotonic()))
        except Empty:
            pass
        else:
            self._note_news([each for each in self._watchers.copy() if moved in (each.last.follows or ())])
        if (now := time.monotonic()) >= self._next_round:
            self._next_round = now + ROUND_SECONDS
            watchers = sorted(self._watchers.copy(), key=attrgetter("checked"))
            self._due |= dict.fromkeys(each for each in watchers[:CHECKS_A_ROUND] if now - each.checked > CHECK_SECONDS)
            self._note_news(watchers)

    def _note_news(self, watchers: Collection[Watcher]) -> None:
        followed = {watcher: watcher.last.follows or {} for watcher in watchers}
        now = news.positions({stream_id for follows in followed.values() for stream_id in follows})
        for watcher, follows in followed.items():
            if any(seen.is_behind(now.get(stream_id)) for stream_id, seen in follows.items()):
                self._due[watcher] = None

    def _ask_again(self, watcher: Watcher) -> None:
        if watcher not in self._watchers:
            return
        watcher.checked = time.monotonic()
        reply = self._pages.answer_in_turn(watcher.scope, BytesIO())
        if not reply.follows:
            self.remove(watcher)
            watcher.say(None)
        elif reply.body != watcher.last.body:
            watcher.say(reply.body)
        watcher.last = reply
