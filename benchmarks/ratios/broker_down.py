"""Whether a frozen Redis slows the players down."""

import logging
from itertools import count
from logging.handlers import BufferingHandler
from time import perf_counter

import redis
from django.conf import settings
from harness.timing import Ratio, ratio_of, require
from samples.club_night import set_tables, tap

from battles.entries.services import record_entries
from battles.selectors import current_log
from eventlog.dispatcher import Dispatcher
from eventlog.models import Stream
from tests.support.services import private_redis
from tests.support.site import wait_until

ROUNDS = 9
TURN_SECONDS = 0.75  # Longer than the dispatcher waits for Redis, so a turn takes in its giving up too.


def append_broker_down() -> Ratio:
    [table] = set_tables(1)
    battle, taps = table.battle, count()
    logger, warnings = logging.getLogger(Dispatcher.__module__), BufferingHandler(capacity=100)
    logger.addHandler(warnings)
    logger.propagate = False

    def turn() -> float:
        """The mean time of a tap, since a median would hide a stall."""
        # No worker runs, so the stream is still leased from the last turn, and would not be sent again.
        Stream.objects.update(leased_until=None)
        start, done = perf_counter(), 0
        while (spent := perf_counter() - start) < TURN_SECONDS:
            number = next(taps)
            record_entries(battle=battle, actor=table.players[0], entries=[tap(number)], key=str(number))
            done += 1
        return spent / done

    with private_redis() as server, redis.Redis.from_url(server.url) as client:
        settings.REDIS_URL = server.url
        dispatcher = Dispatcher()
        dispatcher.start()

        def healthy_turn() -> float:
            client.delete(settings.PROJECTION_QUEUE)
            seconds = turn()
            wait_until(lambda: client.llen(settings.PROJECTION_QUEUE), "the dispatcher to publish")
            return seconds

        def frozen_turn() -> float:
            warnings.flush()
            server.freeze()
            seconds = turn()
            wait_until(lambda: warnings.buffer, "the dispatcher to give up on the frozen Redis")
            server.thaw()
            return seconds

        healthy_turn()  # The dispatcher imports Celery.
        rounds = [(frozen_turn(), healthy_turn()) for _ in range(ROUNDS)]
        dispatcher.stop()
    require(len(current_log(battle).records) == next(taps) + 1, "The battle does not hold every tap once.")
    return ratio_of(rounds)
