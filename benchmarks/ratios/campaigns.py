"""What a long campaign costs: one more result, a rebuild, and the dashboard."""

import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import chain
from time import perf_counter
from unittest.mock import patch

from django.db import connection
from django.db.models import F, Sum
from django.test import Client
from harness.timing import Ratio, ratio, ratio_of, require
from samples.long_campaigns import League

from battles import log_cache
from battles.models import BattleResult
from campaign import season_cache
from campaign.journal import read_season
from campaign.models import Standing
from eventlog.dispatch import catch_up
from titanledger.audit.checking import check_stream
from titanledger.audit.rebuilding import Progress, Runner, rebuild, run_here

BATTLES, PLAYERS = 1_000, 64
SHORT_REBUILDS = 3


def recompute_vs_rebuild() -> Ratio:
    """In a warm worker, which holds the season as it was before the battle began."""
    return _recompute_speed(lambda: None, rebuilds=2)


def cold_recompute() -> Ratio:
    """The same, in a worker that has never seen the campaign."""
    return _recompute_speed(season_cache.forget_all, rebuilds=1)


def _recompute_speed(prepare: Callable[[], None], *, rebuilds: int) -> Ratio:
    league, rounds = _league(BATTLES), []
    for _ in range(rebuilds):
        rebuilding = sum(_rebuild_steps(league))
        read_season(league.campaign)  # The rebuild left none in memory.
        for _ in range(5):
            played = _played(league)
            # The worker is not the process that logged the battle, so it keeps nothing that was read meanwhile.
            with patch.dict(season_cache._kept, clear=True):
                league.fight()
            log_cache.forget_all()
            prepare()
            rounds.append((_timed(catch_up), rebuilding))
            require(_played(league) == played + 2, "The result did not reach the standings.")
        _require_sound(league)
    return ratio_of(rounds).as_speed()


def rebuild_growth() -> Ratio:
    """The long rebuild outlasts any steady spell of the machine, so three short ones take turns with its batches."""
    small, large = _league(BATTLES), _league(10 * BATTLES)
    small_steps = chain.from_iterable(_rebuild_steps(small) for _ in range(SHORT_REBUILDS))
    small_seconds = large_seconds = 0.0
    for number, seconds in enumerate(_rebuild_steps(large), start=1):
        large_seconds += seconds
        if number % (10 // SHORT_REBUILDS) == 0:
            small_seconds += next(small_steps, 0.0)
    return ratio_of([(large_seconds, (small_seconds + sum(small_steps)) / SHORT_REBUILDS)])


def dashboard_growth() -> Ratio:
    return ratio(_dashboard(_league(BATTLES, war=True)), _dashboard(_league(30, players=10, war=True)))


def two_workers() -> Ratio:
    from titanledger.audit.sharing import Workers

    league, seconds = _league(BATTLES), dict[int, list[float]]()
    workers = Workers(lambda: require(False, "No worker answered."))
    with _worker():
        for _ in range(2):
            seconds.setdefault(1, []).append(sum(_rebuild_steps(league, workers)))
            with _worker():
                seconds.setdefault(2, []).append(sum(_rebuild_steps(league, workers)))
    return ratio_of(list(zip(seconds[2], seconds[1], strict=True))).as_speed()


def _league(battles: int, players: int = PLAYERS, *, war: bool = False) -> League:
    league = League(battles=battles, players=players, war=war)
    require(_played(league) == 2 * battles, "The standings do not hold every battle.")
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("ANALYZE")  # As it would have by itself, had the campaign grown over months.
    return league


def _rebuild_steps(league: League, run: Runner = run_here) -> Iterator[float]:
    """The seconds of each batch. A result and the standings are spoilt first, so that it cannot pass by idling."""
    played, results = _played(league), BattleResult.objects.filter(battle__campaign_id=league.campaign.pk)
    spoilt = results.filter(pk=results.values_list("pk", flat=True)[0])
    spoilt.update(ended=False)
    Standing.objects.filter(campaign=league.campaign).update(played=F("played") + 1)
    log_cache.forget_all()
    steps: Iterator[Progress] = rebuild(campaign=league.campaign, run=run)
    started = perf_counter()
    for progress in steps:
        yield perf_counter() - started
        require(not progress.failures, f"The rebuild failed: {progress.failures}")
        started = perf_counter()
    require(spoilt.get().ended and _played(league) == played, "The rebuild did not mend the projections.")


def _require_sound(league: League) -> None:
    findings = list(check_stream(league.campaign.stream))
    require(not findings, f"The updated campaign differs from a fresh one: {findings}")


def _dashboard(league: League) -> Callable[[], object]:
    client = Client(headers={"host": "localhost"})
    client.force_login(league.user)
    show = partial(client.get, league.campaign.get_absolute_url())
    page = show().content.decode()
    require(all(f"Player {number}" in page for number in list(league.members) if number > 1), "Players are missing.")
    return show


def _played(league: League) -> int:
    return int(Standing.objects.filter(campaign=league.campaign).aggregate(all=Sum("played"))["all"])


def _timed(work: Callable[[], object]) -> float:
    started = perf_counter()
    work()
    return perf_counter() - started


@contextmanager
def _worker() -> Iterator[None]:
    command = [sys.executable, "-m", "titanledger", "worker"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as worker, ExitStack() as stack:
        stack.callback(worker.terminate)
        require(worker.stdout and any("Worker ready" in line for line in worker.stdout), "A worker did not start.")
        yield
