"""A PostgreSQL cluster and a Redis of one's own, which a test or a benchmark may stop, freeze and empty.

Both listen on loopback only, and go with their files when the `with` block ends. It needs neither pytest nor Django.
"""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psycopg
import redis

PATIENCE_SECONDS = 120


class Unavailable(Exception):
    """The server is not installed here, or would not start. The message says which."""


def _free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class _Server:
    """A child process, with a port and a folder that it keeps over restarts."""

    def __init__(self, folder):
        self.folder = folder
        self.port = _free_port()
        self.process = None

    def log(self):
        return (self.folder / "server.log").read_text(errors="replace")

    def _launch(self, command, **options):
        with (self.folder / "server.log").open("a") as log:
            self.process = subprocess.Popen(
                command, cwd=self.folder, stdin=subprocess.DEVNULL, stdout=log, stderr=log, **options
            )
        give_up = time.monotonic() + PATIENCE_SECONDS
        while not self.answers():
            if self.process.poll() is not None or time.monotonic() > give_up:
                raise Unavailable(f"{command[0]} would not start:\n{self.log()}")
            time.sleep(0.02)

    def _end(self, how):
        if self.process is not None:
            self.process.send_signal(how)
            self.process.wait(PATIENCE_SECONDS)
            self.process = None


class Postgres(_Server):
    """`url` names the database `postgres`, for a superuser with no password."""

    def __init__(self, folder, programs, settings):
        super().__init__(folder)
        self.url = f"postgres://postgres@127.0.0.1:{self.port}/postgres"
        self.programs = programs
        self.settings = {"listen_addresses": "127.0.0.1", "port": self.port, "unix_socket_directories": ""} | settings
        # Keywords for `subprocess`. PostgreSQL refuses to run as root.
        self.as_owner = _unprivileged_user() if os.geteuid() == 0 else {}

    def create(self):
        if self.as_owner:
            os.chown(self.folder, self.as_owner["user"], self.as_owner["group"])
        options = ["--username=postgres", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"]
        command = [self.programs / "initdb", *options, "data"]
        made = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, **self.as_owner)
        if made.returncode:
            raise Unavailable(f"initdb failed:\n{made.stderr}")

    def start(self):
        if self.process is None:
            options = [f"--{name}={value}" for name, value in self.settings.items()]
            self._launch([self.programs / "postgres", "-D", "data", *options], **self.as_owner)

    def stop(self):
        """Shut down as an administrator would, cutting off every client."""
        self._end(signal.SIGINT)

    def crash(self):
        """Quit with no checkpoint, so that the next start must recover from the write-ahead log."""
        self._end(signal.SIGQUIT)

    def restart(self):
        self.stop()
        self.start()

    def answers(self):
        try:
            psycopg.connect(self.url, connect_timeout=5).close()
        except psycopg.OperationalError:
            return False
        return True


class Redis(_Server):
    """It saves nothing, so it starts empty every time."""

    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def start(self):
        if self.process is None:
            self._launch(["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""])

    def stop(self):
        self._end(signal.SIGKILL)

    def freeze(self):
        """Connections still open, but nothing answers on them."""
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.process.send_signal(signal.SIGCONT)

    def empty(self):
        with redis.Redis.from_url(self.url) as client:
            client.flushall()

    def answers(self):
        try:
            with socket.create_connection(("127.0.0.1", self.port), timeout=1) as client:
                client.sendall(b"PING\r\n")
                return client.recv(16).startswith(b"+PONG")
        except OSError:
            return False


@contextmanager
def private_postgres(**settings):
    """A running cluster with PostgreSQL's own defaults, so commits are durable. Keywords are server settings."""
    programs = _postgres_programs()
    # Not under pytest's folder, which only its owner may enter.
    with tempfile.TemporaryDirectory(prefix="titanledger-postgres-") as folder:
        cluster = Postgres(Path(folder), programs, settings)
        try:
            cluster.create()
            cluster.start()
            yield cluster
        finally:
            cluster.crash()


@contextmanager
def private_redis():
    if not shutil.which("redis-server"):
        raise Unavailable("redis-server is not on PATH.")
    with tempfile.TemporaryDirectory(prefix="titanledger-redis-") as folder:
        server = Redis(Path(folder))
        try:
            server.start()
            yield server
        finally:
            server.stop()


def _postgres_programs():
    on_path = [Path(found).resolve()] if (found := shutil.which("initdb")) else []
    # Debian keeps the server's programs off PATH.
    packaged = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True)
    for initdb in [*on_path, *packaged]:
        if initdb.with_name("postgres").exists():
            return initdb.parent
    raise Unavailable("PostgreSQL's server is not installed: there is no initdb on PATH or in /usr/lib/postgresql.")


def _unprivileged_user():
    import pwd  # Not on Windows.

    for name in ("postgres", "nobody"):
        try:
            account = pwd.getpwnam(name)
        except KeyError:
            continue
        return {"user": account.pw_uid, "group": account.pw_gid, "extra_groups": []}
    raise Unavailable("PostgreSQL will not run as root, and there is no user called postgres or nobody.")
