"""Throwaway sites with migrated, durable databases: on the servers that the environment names, or on private ones."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import uuid
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import psycopg
import redis

from harness.dependencies import ROOT
from harness.targets import BOTH
from harness.timing import require
from tests.support.services import Unavailable, private_postgres, private_redis
from tests.support.site import Site, own_queue, with_database

NewSite = Callable[[], AbstractContextManager[Site]]


class Scratch:
    """Servers start when they are first needed. Each database is migrated once, and then copied."""

    def __init__(self, folder: Path, stack: ExitStack) -> None:
        self._folder, self._stack = folder, stack

    @contextmanager
    def site(self, database: str) -> Iterator[Site]:
        """On "postgresql" it has a Redis queue too. On "" it has nothing."""
        with ExitStack() as stack:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=self._folder)))
            environment = {"PYTHONPATH": str(ROOT)}
            if database == "sqlite":
                shutil.copytree(self._migrated_home, folder / "home")
            elif database == "postgresql":
                name = stack.enter_context(_database(self._postgres, like=self._migrated_database))
                environment |= {
                    "DATABASE_URL": with_database(self._postgres, name),
                    "REDIS_URL": self._redis,
                    "TITANLEDGER_QUEUE": stack.enter_context(own_queue(self._redis)),
                }
            site = Site(folder, **environment)
            site.home.mkdir(exist_ok=True)
            yield site

    @cached_property
    def _postgres(self) -> str:
        if not (url := os.environ.get("DATABASE_URL")):
            return str(self._stack.enter_context(private_postgres()).url)
        try:
            with psycopg.connect(url, dbname="postgres", connect_timeout=5) as server:
                durable = server.execute("SHOW fsync").fetchone() == ("on",)
        except psycopg.Error as error:
            raise Unavailable(f"DATABASE_URL does not answer: {str(error).splitlines()[0]}") from None
        if not durable:
            raise Unavailable("the server at DATABASE_URL has fsync off, so its commits are not durable.")
        return url

    @cached_property
    def _redis(self) -> str:
        if not (url := os.environ.get("REDIS_URL")):
            return str(self._stack.enter_context(private_redis()).url)
        try:
            with redis.Redis.from_url(url, socket_timeout=5) as broker:
                broker.ping()
        except (redis.RedisError, ValueError) as error:
            raise Unavailable(f"REDIS_URL does not answer: {error}") from None
        return url

    @cached_property
    def _migrated_home(self) -> Path:
        return self._migrated().home

    @cached_property
    def _migrated_database(self) -> str:
        name = self._stack.enter_context(_database(self._postgres, like="template1"))
        self._migrated(DATABASE_URL=with_database(self._postgres, name))
        return name

    def _migrated(self, **environment: str) -> Site:
        site = Site(Path(tempfile.mkdtemp(dir=self._folder)), PYTHONPATH=str(ROOT), **environment)
        site.home.mkdir()
        migration = site.run("migrate")
        require(migration.returncode == 0, f"Could not migrate a scratch database:\n{migration.stderr}")
        return site


@contextmanager
def scratch_space() -> Iterator[Scratch]:
    with ExitStack() as stack:
        yield Scratch(Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="titanledger-benchmarks-"))), stack)


def call_in(site: Site, module: str, function: str, *arguments: object) -> Any:
    """Calls a function of benchmarks/ in a process where Django is set up on that site. JSON goes in and comes out."""
    file = site.folder / "returned.json"
    command = [sys.executable, "-m", "harness.child", str(file), module, function, json.dumps(arguments)]
    subprocess.run(command, cwd=ROOT / "benchmarks", env=site.environment, stdout=sys.stderr, check=True)
    return json.loads(file.read_bytes())


def on_each(only: str | None, holds: Callable[[NewSite], bool]) -> int:
    """Runs a check on each database, or on that one, and gives the exit status."""
    status = 0
    with scratch_space() as scratch:
        for database in [only] if only else BOTH:
            print(database, flush=True)
            try:
                status |= not holds(partial(scratch.site, database))
            except Unavailable as reason:
                print(f"  NOT MEASURED: {reason}")
                status |= only is None
    return status


@contextmanager
def _database(server_url: str, *, like: str) -> Iterator[str]:
    name = f"titanledger_benchmark_{uuid.uuid4().hex}"
    with psycopg.connect(server_url, dbname="postgres", autocommit=True) as server:
        try:
            server.execute(f"CREATE DATABASE {name} TEMPLATE {like}")
        except psycopg.errors.InsufficientPrivilege:
            raise Unavailable("the role in DATABASE_URL needs CREATEDB, to make scratch databases.") from None
        try:
            yield name
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")
