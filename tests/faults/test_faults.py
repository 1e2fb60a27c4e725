"""Real processes killed, frozen and starved of disk. One module, so that all its tests share one cluster."""

import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import pytest
import redis
from celery import Celery
from playwright.sync_api import expect

from tests.battles.support import COMBAT, start
from tests.battles.table.test_browser import REACTOR, post, signed_up
from tests.faults.databases import Postgres, Sqlite
from tests.faults.hall import Hall, Table
from tests.support.services import Unavailable, private_postgres, private_redis
from tests.support.site import Site, wait_until
from tests.support.table import Table as BattlePage

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="limiting another process needs Linux")

QUEUE = "titanledger"


@contextmanager
def opened(hall):
    try:
        hall.open()
        yield hall
        verified = hall.site.run("verify")
        assert verified.returncode == 0, verified.stdout + verified.stderr
    finally:
        hall.close()


@pytest.fixture(scope="module")
def sqlite_hall(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("sqlite")).migrated()
    with opened(Hall(site, Sqlite(site.home / "titanledger.sqlite3"))) as hall:
        yield hall


@pytest.fixture(scope="module")
def postgres_hall(tmp_path_factory):
    with ExitStack() as stack:
        try:
            # No fault here takes the system's cache with it, so flushing would only cost time.
            cluster = stack.enter_context(private_postgres(fsync="off"))
            broker = stack.enter_context(private_redis())
        except Unavailable as missing:
            pytest.skip(str(missing))
        site = Site(tmp_path_factory.mktemp("postgres"), DATABASE_URL=cluster.url, REDIS_URL=broker.url)
        yield stack.enter_context(opened(Hall(site, Postgres(cluster), broker)))


@pytest.fixture
def hall(request):
    """On PostgreSQL with Redis and a worker, unless the test asks for SQLite."""
    hall = request.getfixturevalue(f"{getattr(request, 'param', 'postgres')}_hall")
    hall.mend()
    return hall


@pytest.fixture
def table(hall):
    with Table(hall).watched() as table:
        yield table


on_both = pytest.mark.parametrize("hall", ["sqlite", "postgres"], indirect=True)


def assert_asks_to_resend(reply, code):
    assert (reply.status, reply.body["code"], set(reply.body)) == (503, code, {"code", "message"})
    assert "Send this again" in reply.body["message"]
    assert int(reply.headers["Retry-After"]) > 0


def waiting_tasks(hall):
    with redis.Redis.from_url(hall.redis.url) as broker:
        return broker.llen(QUEUE)


@on_both
def test_the_web_process_is_killed_in_mid_append(hall, table):
    # Given one entry acknowledged, and another written but not committed
    table.send_until_taken("before")
    hall.wait_for_projections()
    with ThreadPoolExecutor(1) as phone, hall.database.holding_appends() as wait_for_append:
        cut_off = phone.submit(table.send, "during")
        wait_for_append()
        hall.web.kill()
    assert cut_off.result().status is None

    # When the site is back, and the phone sends both again
    hall.web.start()
    assert [table.send(key).body["number"] for key in ("before", "during", "during")] == [2, 3, 3]

    table.assert_all_counted_once()


@on_both
def test_a_full_disk_refuses_entries_clearly_and_the_battle_stays_readable(hall, table):
    table.send_until_taken("before")
    with hall.database.disk_full(hall.web):
        assert_asks_to_resend(table.send("during"), "cannot_save")
        assert_asks_to_resend(table.send("a note that is never sent again"), "cannot_save")
        state = hall.call(table.api).body
        assert (state["entries"], state["score"]["red"]) == (2, 1)

    assert table.send("during").status == 201
    table.assert_all_counted_once()


def test_an_entry_is_not_kept_without_its_note(hall, table):
    with hall.database.disk_full(hall.web, "eventlog_freetext"):
        assert_asks_to_resend(table.send("a note"), "cannot_save")
        assert hall.call(table.api).body["entries"] == 1

    assert table.send("a note").status == 201
    table.assert_all_counted_once()


@pytest.mark.parametrize("hall", ["sqlite"], indirect=True)
def test_a_phone_keeps_its_taps_while_the_disk_is_full(hall, phone, console_errors):
    page = phone()
    signed_up(page, hall.site)
    battle = post(page, f"{hall.site.url}/api/v1/battles/", start())
    post(page, f"{hall.site.url}/api/v1/battles/{battle['id']}/entries/", COMBAT)
    page.goto(hall.site.url + battle["url"])
    form = page.context.new_page()
    form.goto(hall.site.url + "/campaigns/new/")
    form.fill("[name=name]", "Salt Flats")

    with hall.database.disk_full(hall.web):
        BattlePage(page).put_marker(REACTOR, 2)
        BattlePage(page).put_marker(REACTOR, 3)
        expect(page.locator("#unsent")).to_have_text("The site cannot save just now: taps are kept here · 2 unsent")
        form.locator("main form button").first.click()
        expect(form.locator("main")).to_contain_text("its disk is full")

    BattlePage(page).has_logged(4)
    expect(BattlePage(page).unsent).to_be_empty()
    BattlePage(page).has_marker(REACTOR, 3)
    form.reload()
    expect(form.locator("h1")).to_have_text("Salt Flats")
    console_errors[:] = [error for error in console_errors if "status of 503" not in error]


def test_a_full_disk_does_not_make_the_worker_give_up(hall, table):
    errors = "SELECT failures FROM eventlog_stream WHERE error LIKE '%No space%'"
    with hall.database.disk_full(hall.web, "battles_battleresult"):
        table.send_until_taken("during")
        wait_until(lambda: hall.database.sql(errors) == [(0,)], "a try that fails and is not counted")

    hall.wait_for_projections()
    table.assert_all_counted_once()


def test_postgresql_cannot_write_its_log_and_panics(hall, table):
    with table.phones_tapping():
        hall.database.refuse_writes()
        wait_until(lambda: "reinitializing" in hall.database.cluster.log(), "PostgreSQL to recover")

    table.assert_all_counted_once()


def test_postgresql_is_stopped_and_started(hall, table):
    with table.phones_tapping():
        hall.database.cluster.stop()
        assert_asks_to_resend(table.send("while it is down"), "unavailable")
        page, health = hall.call(f"/campaigns/{hall.id}/"), hall.call("/healthz")
        assert (page.status, "cannot reach its database" in page.body) == (503, True)
        assert (health.status, health.body["database"]) == (503, "down")
        hall.database.start()
        table.send_until_taken("while it is down")

    table.assert_all_counted_once()


@pytest.mark.parametrize("victim", ["its child", "the whole worker"])
def test_a_worker_is_killed_in_mid_task(hall, table, victim):
    table.send_until_taken("before")
    hall.wait_for_projections()
    with hall.database.holding("battles_battleresult") as wait_for_write:
        table.end()
        wait_for_write()
        if victim == "its child":
            hall.worker.children()[0].kill()
        else:
            hall.worker.kill()
        assert hall.call(table.api + "result/").body["upto"] == 2

    hall.worker.start()
    table.assert_all_counted_once()


def test_redis_is_frozen_emptied_and_stopped_under_a_running_worker(hall, table):
    with table.phones_tapping():
        hall.redis.freeze()
        assert hall.health()["broker"] == "down"
        assert table.send("frozen").status == 201
        hall.redis.thaw()
        table.wait_for_taps()
        hall.redis.empty()
    hall.wait_for_projections()

    hall.redis.stop()
    assert table.send("stopped").status == 201
    health = hall.call("/healthz")
    assert (health.status, health.body["broker"], health.body["lag"]["streams"]) == (200, "down", 1)
    hall.redis.start()

    table.assert_all_counted_once()


def test_redis_is_emptied_of_the_only_task(hall, table):
    hall.worker.kill()
    table.send_until_taken("only")
    table.end()
    wait_until(lambda: waiting_tasks(hall), "the task to be sent")

    hall.redis.empty()
    hall.worker.start()

    table.assert_all_counted_once()


def test_tasks_arrive_twice_and_out_of_order(hall, table):
    def deliver_strays():
        """The campaign before its battle and after it, a stream that does not exist, and an old one."""
        streams = [stream for (stream,) in hall.database.sql("SELECT id FROM eventlog_stream ORDER BY id")]
        for stream in (streams[0], streams[-1], 10**6, streams[-1], streams[0], streams[1]):
            sender.send_task("eventlog.project", (stream,), queue=QUEUE)

    with Celery(broker=hall.redis.url, fixups=(), set_as_current=False) as sender:
        with table.phones_tapping():
            deliver_strays()
        table.end()
        deliver_strays()
        hall.wait_for_projections()
        events = hall.database.sql("SELECT count(*) FROM eventlog_event")
        deliver_strays()
    wait_until(lambda: not waiting_tasks(hall), "the stale tasks to be taken")

    table.assert_all_counted_once()
    assert hall.database.sql("SELECT count(*) FROM eventlog_event") == events
