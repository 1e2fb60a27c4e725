"""The logs that a process keeps, and what a long one costs."""

import json
import sys
from contextlib import suppress

from cachetools import LRUCache
from django.db import transaction

from battles import events, log_cache, selectors
from battles.entries.services import record_entries
from battles.starting.services import start_battle
from eventlog import store
from eventlog.models import Event
from rules_core.engine.log import STRIDE
from tests.battles.support import COMBAT, start, tap


def enter(battle, actor, entry, key="tap"):
    return record_entries(battle=battle, actor=actor, entries=[entry], key=key)


def test_erased_words_leave_a_log_that_was_kept(battle, ada, bo):
    enter(battle, ada, tap("anvil", shields=-1) | {"note": "my own words"})
    assert selectors.current_log(battle).records[1].entry["note"] == "my own words"

    store.erase_texts(actor_id=ada.pk)  # It tells no process, so this one stands for any.
    log = enter(battle, bo, COMBAT)

    assert log.records[1].entry["note"] == events.ERASED


def test_a_log_read_before_a_rollback_is_not_built_upon(battle, ada):
    other = selectors.current_log(battle).play(tap("anvil", reactor=1), COMBAT)
    with suppress(RuntimeError), transaction.atomic():
        enter(battle, ada, tap("anvil", shields=-1))
        selectors.current_log(battle)
        raise RuntimeError
    for after in (1, 2):
        events.append_record(battle, other.records[after], after=after, actor_id=ada.pk, key=str(after))

    assert selectors.current_log(battle).state == other.state


def room_for(battles, monkeypatch):
    room = battles * (log_cache.BYTES_KEPT // log_cache.BATTLES_KEPT)
    monkeypatch.setattr(log_cache, "_kept", LRUCache(room, getsizeof=log_cache._kept.getsizeof))


def test_a_large_log_takes_the_room_of_several(ada, monkeypatch):
    room_for(3, monkeypatch)
    small, large = (start_battle(creator=ada, entry=start()) for _ in range(2))
    first = selectors.current_log(small)
    wordy = {"type": "points", "side": "red", "amount": 1, "for": "x" * 1000, "note": "y" * 1000}
    record_entries(battle=large, actor=ada, entries=[wordy] * 130, key="all")

    assert selectors.current_log(large) is selectors.current_log(large)
    assert selectors.current_log(small) is not first


def test_only_the_battles_seen_last_are_kept(ada, monkeypatch):
    room_for(3, monkeypatch)
    oldest, *others = [start_battle(creator=ada, entry=start()) for _ in range(4)]
    first = selectors.current_log(oldest)
    logs = [selectors.current_log(battle) for battle in others]

    assert all(selectors.current_log(battle) is log for battle, log in zip(others, logs, strict=True))
    assert selectors.current_log(oldest) is not first


def test_a_clients_key_is_not_stored_for_good(battle, ada):
    for _ in range(2):
        log = enter(battle, ada, COMBAT, key="ada@example.org")

    assert len(log.records) == 2
    assert not Event.objects.filter(text__contains="example.org").exists()


def test_a_log_loaded_afresh_is_the_log_that_was_played(battle, ada):
    noted = tap("jackal", shields=-1) | {"note": "a lucky shot"}
    mends = [{"type": "correct", "entry": 3, "with": noted}, {"type": "correct", "entry": 4, "with": None}]
    entries = [noted, tap("anvil", reactor=1), COMBAT, {"type": "secret", "side": "red", "name": "Ambush"}, *mends]
    played = record_entries(battle=battle, actor=ada, entries=entries, key="all")

    log_cache.forget_all()
    loaded = selectors.log_seen_by(battle, ada)

    assert loaded == played


def steps_in(work):
    """How many lines and calls of the rules and the battle app run. Unlike a time, it is the same on any machine."""
    steps = 0

    def count(frame, event, argument):
        nonlocal steps
        if frame.f_globals.get("__name__", "").startswith(("rules_core.battle.", "rules_core.engine.", "battles.")):
            steps += 1
            return count
        return None

    tracer = sys.gettrace()
    sys.settrace(count)
    try:
        work()
    finally:
        sys.settrace(tracer)
    return steps


def test_a_tap_a_clash_check_an_undo_and_the_page_cost_no_more_in_a_long_battle(client, ada):
    client.force_login(ada)

    def steps_after(taps):
        battle = start_battle(creator=ada, entry=start())
        page, secret = battle.get_absolute_url(), {"type": "secret", "side": "red", "name": "Ambush"}
        earlier = [secret, *(tap("anvil", reactor=1 - number % 2 * 2) for number in range(taps))]
        seen = len(record_entries(battle=battle, actor=ada, entries=earlier, key="earlier").records)

        def play():
            for entry in (tap("jackal", shields=-1), {"type": "correct", "entry": seen + 1, "with": None}):
                assert (
                    client.post(f"/api/v1/battles/{battle.pk}/entries/", entry, "application/json").status_code == 201
                )
            assert client.post(page, {"sends": json.dumps(tap("vixen", shields=-1)), "seen": seen}).status_code == 302
            assert client.get(page).status_code == 200

        return steps_in(play)

    steps_after(30)  # The first battle of a process also fills its caches.
    more = 3 * STRIDE
    assert steps_after(30 + more) - steps_after(30) < more  # Any walk over the log would take a step for each.
