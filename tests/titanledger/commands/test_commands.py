import signal
import subprocess
import sys

import psutil
import pytest

from tests.eventlog.support import together
from tests.support.http import fetch
from tests.support.site import Site, free_port, port_is_open, wait_until


def assert_plain_error(result, status, words):
    assert (result.returncode, result.stdout) == (status, "")
    assert words in result.stderr
    assert "Traceback" not in result.stderr


@pytest.fixture
def site(tmp_path):
    return Site(tmp_path)


def test_help_lists_our_commands_and_not_djangos(site):
    shown = site.run("--help").stdout

    assert all(f"  {name} " in shown for name in ("serve", "worker", "adduser", "validate", "replay"))
    assert "makemigrations" not in shown
    assert not site.home.exists()


@pytest.mark.parametrize("command", ["validate", "replay"])
def test_commands_for_files_need_no_database_or_data_folder(tmp_path, command):
    site = Site(tmp_path, DATABASE_URL="nonsense")

    assert_plain_error(site.run(command, tmp_path / "absent.json"), 2, "absent.json")
    assert not site.home.exists()


@pytest.mark.parametrize(
    ("environment", "arguments", "status", "words"),
    [
        ({}, ["sevre"], 2, "Did you mean `serve`?"),
        ({}, ["serve", "--port", "70000"], 2, "from 1 to 65535"),
        ({}, ["worker"], 1, "needs REDIS_URL"),
        ({"REDIS_URL": "localhost"}, ["worker"], 1, "REDIS_URL must look like"),
        ({"DATABASE_URL": "mysql:///club"}, ["adduser", "Ada"], 1, "DATABASE_URL must look like"),
        ({"DATABASE_URL": "postgres://127.0.0.1:port/club"}, ["adduser", "Ada"], 1, "DATABASE_URL must look like"),
        ({"TITANLEDGER_TIME_ZONE": "Mars/Olympus"}, ["adduser", "Ada"], 1, "TITANLEDGER_TIME_ZONE"),
    ],
)
def test_a_mistake_gets_its_cure_and_no_traceback(tmp_path, environment, arguments, status, words):
    assert_plain_error(Site(tmp_path, **environment).run(*arguments), status, words)


def test_an_unreachable_database_is_named(tmp_path):
    site = Site(tmp_path, DATABASE_URL=f"postgres://club@127.0.0.1:{free_port()}/club")

    assert_plain_error(site.run("adduser", "Ada"), 1, "Check DATABASE_URL")


def test_a_data_folder_that_cannot_be_made_is_named(site):
    site.home.write_text("a file")

    assert_plain_error(site.run("adduser", "Ada"), 1, "Set TITANLEDGER_HOME")


def test_a_damaged_database_is_named_and_left_alone(site):
    site.home.mkdir()
    database = site.home / "titanledger.sqlite3"
    database.write_text("not a database")

    assert_plain_error(site.run("adduser", "Ada"), 1, "Cannot use the database")
    assert database.read_text() == "not a database"


def test_commands_can_start_together_on_a_fresh_site_and_a_name_goes_to_one(fresh_site):
    results = together(2, lambda index: fresh_site.run("adduser", ["Zoë", "ZOË"][index], "--token"))

    made, refused = sorted(results, key=lambda result: result.returncode)
    assert_plain_error(refused, 1, "is taken")
    with fresh_site.serving():
        assert fetch(fresh_site, "/api/v1/schema/", token=made.stdout.splitlines()[-1])[0] == 200
        assert fetch(fresh_site, "/api/v1/schema/", token="a-guess")[0] == 401


def test_a_second_site_on_a_taken_port_says_so(live_site):
    assert_plain_error(live_site.run("serve", "--port", live_site.port), 1, f"Port {live_site.port} is in use")


def test_a_site_on_loopback_answers_only_to_its_own_name(live_site):
    assert fetch(live_site, "/login/", Host="localhost")[0] == 200
    assert fetch(live_site, "/login/", Host="clubhouse.invalid")[0] == 400


def test_a_site_open_to_the_network_answers_to_any_name_over_plain_http(site):
    with site.serving("--host", "0.0.0.0"):
        assert fetch(site, "/login/", Host="clubhouse.invalid")[0] == 200


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_the_site_cleanly(fresh_site, stop):
    with fresh_site.migrated().serving() as process:
        assert fetch(fresh_site, "/healthz")[0] == 200

        process.send_signal(stop)

        assert process.wait() == 0
    assert not port_is_open(fresh_site.port)
    assert fresh_site.log().endswith("Press Ctrl+C to stop.\n")


def test_killing_the_site_frees_its_port(site):
    with site.migrated().serving() as process:
        process.kill()

        assert wait_until(lambda: not port_is_open(site.port), "the port to close")


def test_a_killed_child_is_replaced_and_a_named_site_answers_its_health_check_on_loopback(tmp_path):
    site = Site(tmp_path, TITANLEDGER_HOSTS="ledger.example").migrated()
    with site.serving() as process:
        children = psutil.Process(process.pid).children()
        (child,) = (each for each in children if "resource_tracker" not in " ".join(each.cmdline()))

        child.kill()

        wait_until(lambda: site.log().count("Press Ctrl+C") == 2, "a new child")
        assert fetch(site, "/healthz")[0] == 200
        assert fetch(site, "/login/", Host="clubhouse.invalid")[0] == 400


def test_commands_for_files_load_nothing_that_only_a_site_needs():
    script = (
        "import sys; from titanledger import cli; [cli._load(name) for name in cli.STANDALONE]; print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()

    assert "titanledger.management.commands.standings" in loaded
    assert not {"rustworkx", "django.db.migrations", "titanledger.backups"} & set(loaded)
