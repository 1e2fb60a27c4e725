"""How fast a battle is loaded and added to."""

import secrets
from collections.abc import Callable
from contextlib import closing
from itertools import count, cycle
from time import perf_counter
from typing import Any

import msgspec
from django.contrib.auth.models import User
from django.db import connection
from harness.timing import Ratio, ratio, ratio_of, require
from samples.long_battle import long_battle, mending, new_battle

from battles import events, log_cache, selectors
from battles.entries.services import record_entries
from battles.models import Battle
from eventlog.chain import check_chain
from ratios.peer import Peer
from rules_core.documents import Json
from rules_core.engine.log import Log
from titanledger.sqlite_log import shorten_log

ENTRIES = 1_000
EARLY, LATE = 10, 5_000
WARM_UP = 500  # Appends. By then SQLite overwrites its write-ahead file, which is quicker than lengthening it.
ATTACK = {
    "type": "attack",
    "unit": "tithe-keeper",
    "weapon": "left",
    "target": "smoulder",
    "range": "long",
    "answers": {"hit": [1, 2, 4, 5, 6, 6], "save": [1, 4, 5, 6]},
}


def replay_vs_peer() -> Ratio:
    player = User.objects.create_user("Ada")
    battle, played = long_battle(player, ENTRIES)
    with closing(Peer()) as peer:
        theirs = peer.start(played)
        peer.append(theirs, *played.records[1:], actor_id=player.pk)
        require(_gist(_load(battle)) == _gist(peer.load(theirs.id)) == _gist(played), "The replays differ.")
        return ratio(lambda: _load(battle), lambda: peer.load(theirs.id)).as_speed()


def append_vs_peer() -> Ratio:
    player = User.objects.create_user("Ada")
    battle, played = long_battle(player, 200)
    ours, theirs = cycle(played.records[1:]), cycle(played.records[1:])
    heads, appends = count(len(played.records)), count()
    with closing(Peer()) as peer:
        require(peer.is_as_durable(), "One side does not wait for the disk.")
        aggregate = peer.start(played)

        def append() -> None:
            events.append_record(battle, next(ours), after=next(heads), actor_id=player.pk, key=secrets.token_hex(17))
            if next(appends) % 50 == 0 and connection.vendor == "sqlite":
                shorten_log()  # A web process does this in another thread. The peer's checkpoints are timed too.

        def peer_append() -> None:
            peer.append(aggregate, next(theirs), actor_id=player.pk)

        for _ in range(WARM_UP):
            append()
            peer_append()
        rounds = [(_mean_time(append, 20), _mean_time(peer_append, 20)) for _ in range(31)]
        require(_load(battle).records[200:] == peer.load(aggregate.id).records[1:], "The two logs differ.")
    require(check_chain(battle.stream_id) == [], "Our chain is broken.")
    return ratio_of(rounds).as_speed()


def late_append() -> Ratio:
    player = User.objects.create_user("Ada")
    old, _ = long_battle(player, LATE - 1)

    def enter(battle: Battle, entry: Json) -> Log[Any]:
        return record_entries(battle=battle, actor=player, entries=[entry], key=secrets.token_hex())

    def attack(battle: Battle, *, number: int) -> float:
        """The same attack between the same unharmed Titans, as entry `number` or soon after."""
        log = selectors.current_log(battle)
        for unit in log.state.units.values():
            for tap in mending(unit):
                log = enter(battle, tap)
        while True:
            log = enter(battle, {"type": "phase", "round": log.state.round + 1, "phase": "combat"})
            if len(log.records) >= number - 1:
                break
        started = perf_counter()
        after = enter(battle, ATTACK)
        seconds = perf_counter() - started
        shields = [each.state.units["smoulder"].tracks["shields"] for each in (log, after)]
        require(shields[1] == shields[0] - 1, "The attack did not cost its target a shield.")
        return seconds

    return ratio_of([(attack(old, number=LATE), attack(new_battle(player), number=EARLY)) for _ in range(61)])


def _load(battle: Battle) -> Log[Any]:
    log_cache.forget_all()
    return selectors.current_log(battle)


def _gist(log: Log[Any]) -> bytes:
    return msgspec.json.encode((log.state, list(log.records)), order="sorted", enc_hook=repr)


def _mean_time(work: Callable[[], None], calls: int) -> float:
    started = perf_counter()
    for _ in range(calls):
        work()
    return (perf_counter() - started) / calls
