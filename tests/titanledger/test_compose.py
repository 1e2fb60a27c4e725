"""The Compose file's own commands, run as plain processes, on PostgreSQL where DATABASE_URL is set."""

import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

from tests.campaign.club import END, points, warhounds
from tests.support.http import fetch
from tests.support.site import free_port, wait_until

SERVICES = yaml.safe_load((Path(__file__).parents[2] / "compose.yaml").read_text())["services"]


@pytest.fixture
def redis_url(tmp_path):
    if not shutil.which("redis-server"):
        pytest.skip("redis-server is not on PATH")
    port = free_port()
    command = [*SERVICES["redis"]["command"], "--bind", "127.0.0.1", "--port", str(port)]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.DEVNULL) as server:
        yield f"redis://127.0.0.1:{port}/0"
        server.kill()


def arguments_of(service):
    program, *arguments = SERVICES[service]["command"]
    assert program == "titanledger"
    return arguments


def test_the_web_and_worker_commands_score_a_battle_between_them(redis_url, fresh_site):
    site = fresh_site
    site.environment["REDIS_URL"] = redis_url
    token = site.run("adduser", "Ada", "--token").stdout.splitlines()[-1]
    sides = [{"id": side, "force": warhounds(side)} for side in ("red", "blue")]
    start = {"type": "start", "ruleset": "titanicus-2018", "sides": sides}

    with site.running(*arguments_of("web"), "--port", str(site.port), until=f":{site.port}/"):
        battle = f"/api/v1/battles/{fetch(site, '/api/v1/battles/', body=start, token=token)[1]['id']}/"
        for entry in (points("red", 5), END):
            assert fetch(site, battle + "entries/", body=entry, token=token)[0] == 201
        assert fetch(site, "/healthz")[1]["lag"]["streams"] == 1

        with site.running(*arguments_of("worker"), until="Worker ready"):
            wait_until(lambda: fetch(site, "/healthz")[1]["lag"]["streams"] == 0, "the worker")
        assert fetch(site, battle + "result/", token=token)[1]["score"] == {"red": 5, "blue": 0}
