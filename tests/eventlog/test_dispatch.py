import shutil
import threading
from datetime import timedelta

import pytest
import redis
from django.db import OperationalError, connection, transaction
from django.utils import timezone

from eventlog import dispatch, store
from eventlog.dispatcher import Dispatcher, hand_out
from eventlog.locks import is_taken
from eventlog.models import Stream
from tests.eventlog.support import add, together
from tests.support.services import private_redis
from tests.support.site import wait_until

pytestmark = pytest.mark.django_db


def dirty(kind, amount=1):
    stream = store.open_stream(kind=kind)
    add(stream, amount)
    return stream


def behind(stream):
    stream.refresh_from_db()
    return dispatch.is_behind(stream)


def break_a_constraint(stream_id):
    with connection.cursor() as cursor:
        cursor.execute("INSERT INTO eventlog_stream (id) VALUES (NULL)")


def test_a_stream_is_behind_from_an_append_until_it_is_projected(totals):
    stream = dirty("tally", 5)
    assert behind(stream)
    assert dispatch.lag().streams == 1

    dispatch.catch_up()

    assert totals == {stream.pk: 5}
    assert not behind(stream)
    assert dispatch.lag() == dispatch.Lag(streams=0, seconds=0, failed=0)


def test_the_lag_is_the_longest_wait(totals):
    dirty("tally")
    Stream.objects.update(dirty_since=timezone.now() - timedelta(hours=1))
    dirty("tally")

    assert dispatch.lag().seconds >= 3600


def test_a_kind_with_no_projection_is_never_behind(totals):
    assert not behind(dirty("notes"))
    assert dispatch.lag().streams == 0


def test_catching_up_follows_a_touch_from_one_projection_to_the_next(register):
    campaign, projected = store.open_stream(kind="campaign"), []
    register("battle", lambda stream_id: dispatch.touch(campaign.pk))
    register("campaign", projected.append)
    dirty("battle")

    dispatch.catch_up()

    assert projected == [campaign.pk]


def test_a_touch_is_undone_with_its_transaction(totals):
    stream = store.open_stream(kind="tally")

    with transaction.atomic():
        dispatch.touch(stream.pk)
        transaction.set_rollback(True)

    assert not behind(stream)


def test_an_append_during_a_projection_is_not_counted_as_done(register):
    stream = dirty("tally")
    register("tally", lambda stream_id: add(stream))

    dispatch.project_stream(stream.pk)

    assert behind(stream)


def test_a_task_delivered_twice_projects_once(register):
    projected = []
    register("tally", projected.append)
    stream = dirty("tally")

    dispatch.project_stream(stream.pk)
    dispatch.project_stream(stream.pk)

    assert projected == [stream.pk]


def test_a_failing_projection_records_its_error_and_holds_up_no_other(register, totals):
    register("broken", break_a_constraint)
    broken, sound = dirty("broken"), dirty("tally", 4)

    dispatch.catch_up()

    assert totals == {sound.pk: 4}
    assert behind(broken)
    assert "IntegrityError" in broken.error


def test_a_failing_projection_is_given_up_on_until_the_next_append(register):
    tries = []
    register("broken", lambda stream_id: tries.append(stream_id) or 1 / 0)
    stream = dirty("broken")
    for _ in range(dispatch.MAX_FAILURES + 3):
        dispatch.catch_up()
    assert len(tries) == dispatch.MAX_FAILURES
    assert dispatch.lag() == dispatch.Lag(streams=0, seconds=0, failed=1)

    register("broken", tries.append)
    add(stream)
    dispatch.catch_up()

    assert not behind(stream)
    assert stream.error == ""


def test_an_outage_does_not_use_up_a_streams_tries(register):
    def disk_full(stream_id):
        raise OperationalError("database or disk is full")

    register("tally", disk_full)
    dirty("tally")

    for _ in range(dispatch.MAX_FAILURES + 1):
        dispatch.catch_up()

    assert dispatch.lag().streams == 1


def test_a_leased_stream_is_left_alone_until_the_lease_expires(totals):
    stream = dirty("tally", 2)
    Stream.objects.update(leased_until=timezone.now() + timedelta(hours=1))
    hand_out()
    assert totals == {}

    Stream.objects.update(leased_until=timezone.now())
    hand_out()

    assert totals == {stream.pk: 2}


@pytest.mark.django_db(transaction=True)
def test_two_projections_of_one_stream_never_overlap(register):
    stream = dirty("tally")
    inside, overlaps = threading.Lock(), []

    def project(stream_id):
        overlaps.append(inside.locked())
        with inside:
            for _ in range(5):
                dispatch.touch(stream_id)  # Gives every waiting thread a reason to come in.

    register("tally", project)
    together(4, lambda _: dispatch.project_stream(stream.pk))

    assert overlaps == [False] * 4


@pytest.mark.django_db(transaction=True)
def test_on_postgresql_other_workers_can_tell_which_stream_is_being_projected(register):
    stream, taken = dirty("tally"), []
    register("tally", lambda pk: taken.extend(together(2, lambda index: is_taken("projection", pk + index))))

    dispatch.project_in_worker(stream.pk)

    assert taken == [connection.vendor == "postgresql", False]
    assert together(1, lambda _: is_taken("projection", stream.pk)) == [False]


@pytest.mark.django_db(transaction=True)
def test_a_running_projection_does_not_hold_up_an_append(register):
    stream = dirty("tally")
    register("tally", lambda stream_id: together(1, lambda _: add(stream)))

    dispatch.project_stream(stream.pk)

    assert store.head(stream.pk) == 2


@pytest.mark.django_db(transaction=True)
def test_the_dispatcher_projects_new_events_and_what_an_earlier_run_gave_up_on(totals):
    given_up = dirty("tally", 3)
    Stream.objects.update(failures=dispatch.MAX_FAILURES)
    dispatcher = Dispatcher()
    dispatcher.start()
    try:
        new = dirty("tally", 8)
        wait_until(lambda: not behind(given_up) and not behind(new), "the dispatcher")
    finally:
        dispatcher.stop()

    assert totals == {given_up.pk: 3, new.pk: 8}


def test_a_stream_that_kills_its_worker_is_given_up_on(register):
    def die(stream_id):
        raise SystemExit  # Like a kill, it gets past the code that notes a failure.

    register("tally", die)
    stream = dirty("tally")
    for _ in range(dispatch.MAX_FAILURES):
        with pytest.raises(SystemExit):
            dispatch.project_in_worker(stream.pk)

    dispatch.project_in_worker(stream.pk)

    assert dispatch.stalled_streams().get().error == dispatch.UNFINISHED


def test_a_query_that_can_never_work_is_not_taken_for_an_outage(register):
    register("tally", lambda stream_id: connection.cursor().execute("SELECT * FROM no_such_table"))
    dirty("tally")

    for _ in range(dispatch.MAX_FAILURES):
        dispatch.catch_up()

    assert dispatch.lag().failed == 1


@pytest.mark.skipif(not shutil.which("redis-server"), reason="redis-server is not on PATH")
def test_repeats_do_not_pile_up_while_no_worker_runs(totals, settings, monkeypatch):
    monkeypatch.setattr("eventlog.dispatcher.BATCH", 3)
    dirty("tally")
    with private_redis() as server, redis.Redis.from_url(server.url) as broker:
        settings.REDIS_URL = server.url
        for _ in range(6):
            hand_out()
            Stream.objects.update(leased_until=timezone.now())

        assert broker.llen(settings.PROJECTION_QUEUE) == 3
    assert totals == {}
