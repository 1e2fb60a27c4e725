"""The site as its users run it: real `titanledger` processes, with a data folder and database of their own."""

import os
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import pytest
import redis

PATIENCE_SECONDS = 120
SQLITE_FILE = "titanledger.sqlite3"
HALL = "hall.test"  # The browser's name for this machine which, unlike localhost, gives no secure context.


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def port_is_open(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def wait_until(condition, what):
    """Poll until `condition()` is true, and return its value. The limit only keeps a broken run from hanging."""
    give_up = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < give_up, f"Gave up waiting for {what}."
        time.sleep(0.05)
    return result


class Site:
    """One installation. It has SQLite and no worker unless `environment` says otherwise."""

    def __init__(self, folder, *, command=(sys.executable, "-m", "titanledger"), **environment):
        self.folder = folder
        self.home = folder / "home"
        self.command = command
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        ours = ("DATABASE_URL", "REDIS_URL", "DJANGO_", "TITANLEDGER_")
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        self.environment = inherited | {"TITANLEDGER_HOME": str(self.home)} | environment

    def migrated(self):
        """The site past its first start, which on SQLite is most of a start's work. It holds nothing yet."""
        if "DATABASE_URL" not in self.environment:
            self.home.mkdir(mode=0o700, parents=True)
            (self.home / SQLITE_FILE).touch(mode=0o600)
            (self.home / SQLITE_FILE).write_bytes(_migrated_database())
        return self

    def run(self, *args):
        """Run a command to its end, giving its `returncode`, `stdout` and `stderr`."""
        return subprocess.run(
            [*self.command, *map(str, args)],
            env=self.environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=PATIENCE_SECONDS,
        )

    def log(self, command="serve"):
        return (self.folder / f"{command}.log").read_text()

    @contextmanager
    def running(self, command, *args, until):
        """Keep a command running, from when it prints `until`."""
        with (self.folder / f"{command}.log").open("w") as log:
            process = subprocess.Popen(
                [*self.command, command, *args],
                env=self.environment,
                cwd=self.folder,
                stdout=log,
                stderr=subprocess.STDOUT,
            )
        try:
            wait_until(lambda: until in self.log(command) or process.poll() is not None, f"{command} to start")
            assert process.poll() is None, self.log(command)
            yield process
        finally:
            process.terminate()
            try:
                process.wait(PATIENCE_SECONDS)
            finally:
                process.kill()
                print(self.log(command))  # pytest shows it beside a failure.

    def serving(self, *args):
        return self.running("serve", "--port", str(self.port), *args, until=f":{self.port}/")

    def working(self):
        return self.running("worker", until="Worker ready")


@cache
def _migrated_database():
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder))
        site.home.mkdir()
        done = site.run("migrate")
        assert done.returncode == 0, done.stderr
        assert not (site.home / f"{SQLITE_FILE}-wal").exists()  # Or the file alone would not hold it all.
        return (site.home / SQLITE_FILE).read_bytes()


def with_database(server_url, name):
    address = urlsplit(server_url)
    return f"{address.scheme}://{address.netloc}/{name}?{address.query}".removesuffix("?")


@contextmanager
def own_database(server_url):
    name = f"titanledger_live_{uuid.uuid4().hex}"
    # The database that the URL names need not exist.
    with psycopg.connect(server_url, dbname="postgres", autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
        try:
            yield with_database(server_url, name)
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def own_queue(redis_url):
    name = f"titanledger-test-{uuid.uuid4().hex}"
    try:
        yield name
    finally:
        with redis.Redis.from_url(redis_url) as broker:
            broker.delete(name, f"_kombu.binding.{name}")


@contextmanager
def new_site(folder):
    """A site that is not yet running, on PostgreSQL and Redis if DATABASE_URL and REDIS_URL are set."""
    with ExitStack() as stack:
        environment = {}
        if database_url := os.environ.get("DATABASE_URL"):
            environment["DATABASE_URL"] = stack.enter_context(own_database(database_url))
        if redis_url := os.environ.get("REDIS_URL"):
            environment |= {"REDIS_URL": redis_url, "TITANLEDGER_QUEUE": stack.enter_context(own_queue(redis_url))}
        yield Site(folder, **environment)


@contextmanager
def started_site(folder, **environment):
    with new_site(folder) as site, ExitStack() as stack:
        site.environment |= environment
        stack.enter_context(site.migrated().serving())
        if "REDIS_URL" in site.environment:
            stack.enter_context(site.working())
        yield site


@pytest.fixture
def fresh_site(tmp_path):
    """A site on which nothing has run yet."""
    with new_site(tmp_path) as site:
        yield site


@pytest.fixture(scope="module")
def live_site(tmp_path_factory):
    """A running site, empty at first. The tests of one module share it, so each should use names of its own."""
    with started_site(tmp_path_factory.mktemp("site")) as site:
        yield site


@pytest.fixture(scope="session")
def common_site(tmp_path_factory):
    """A running site that many modules share, which saves starting one. Sign up with `unused_name()`."""
    with started_site(tmp_path_factory.mktemp("common"), TITANLEDGER_HOSTS=f"127.0.0.1,{HALL}") as site:
        yield site


def unused_name():
    return f"Player {uuid.uuid4().hex[:6]}"
