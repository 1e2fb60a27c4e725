"""The project installed away from the checkout, with only the dependencies that it declares."""

import json
import re
import shutil
import subprocess
import sys
from importlib.metadata import distributions
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.campaign.club import END, kill, points, warhounds
from tests.support.http import fetch
from tests.support.site import Site, wait_until

ROOT = Path(__file__).parents[2]
ADDED_BY_THE_INSTALLER = re.compile(r"^\.\./|\.dist-info/|\.pyc$")


def run(*command, cwd):
    result = subprocess.run([*map(str, command)], cwd=cwd, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


def uv(*arguments, cwd):
    run(sys.executable, "-m", "uv", *arguments, cwd=cwd)


@pytest.fixture
def source(tmp_path):
    ignored = shutil.ignore_patterns(".git", ".venv", ".*_cache", ".hypothesis", "__pycache__", "dist")
    return shutil.copytree(ROOT, tmp_path / "source", ignore=ignored)


def wheel_of(source):
    uv("build", "--wheel", cwd=source)
    with ZipFile(next((source / "dist").glob("*.whl"))) as wheel:
        return {name: wheel.read(name) for name in wheel.namelist() if not name.endswith("/RECORD")}


def git_url_of(source):
    if not shutil.which("git"):
        pytest.skip("git is not on PATH")
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@localhost", "-c", "commit.gpgsign=false"]
    for arguments in (["init"], ["add", "."], ["commit", "--message=Copy the checkout"]):
        run(*git, *arguments, cwd=source)
    return f"git+{source.as_uri()}"


def files_installed_in(venv):
    [package] = distributions(name="titan-ledger", path=[str(next(venv.glob("[Ll]ib/**/site-packages")))])
    return {file.as_posix(): file.read_binary() for file in package.files}


def fight_in_a_campaign(site):
    """Gives the battle's file."""
    tokens = {name: site.run("adduser", name, "--token").stdout.splitlines()[-1] for name in ("Ada", "Bo")}

    def api(address, body=None, player="Ada"):
        status, reply = fetch(site, f"/api/v1/{address}", body=body, token=tokens[player])
        assert status < 300, reply
        return reply

    campaign = api("campaigns/", {"name": "Ash Wastes", "ruleset": "titanicus-2018"})
    api(f"campaigns/{campaign['id']}/join/", {"invite": campaign["invite"]}, "Bo")
    sides = [{"id": side, "player": name, "force": warhounds(name)} for side, name in (("red", "Ada"), ("blue", "Bo"))]
    start = {"type": "start", "ruleset": "titanicus-2018", "mission": "open", "campaign": campaign["id"]}
    battle = api("battles/", start | {"sides": sides})["id"]
    for entry in (kill("bo-1", "ada-1"), points("red", 5), END):
        api(f"battles/{battle}/entries/", entry)
    standings = f"campaigns/{campaign['id']}/standings/"
    wait_until(lambda: [row["points"] for row in api(standings)["standings"]] == [3, 0], "the standings")
    return api(f"battles/{battle}/export/")


def test_an_installed_copy_runs_the_main_job(tmp_path, source):
    # Given a copy installed from git in a new environment, whose source is then deleted
    wheel, url = wheel_of(source), git_url_of(source)
    uv("venv", "--python", sys.executable, "venv", cwd=tmp_path)
    uv("pip", "install", "--python", "venv", "--constraint", ROOT / "requirements.txt", url, cwd=tmp_path)
    shutil.rmtree(source)

    # And that a wheel holds the very same files, so that what follows is true of it too
    installed = files_installed_in(tmp_path / "venv")
    assert [name for name, data in wheel.items() if installed.get(name) != data] == []
    assert [name for name in installed.keys() - wheel.keys() if not ADDED_BY_THE_INSTALLER.search(name)] == []
    [metadata] = (data.decode() for name, data in wheel.items() if name.endswith("/METADATA"))
    assert "License-Expression: MIT" in metadata
    assert (ROOT / "LICENSE").read_bytes() in wheel.values()

    # When it serves the sample campaign, then the front page and every file that it links are there
    site = Site(tmp_path, command=[next((tmp_path / "venv").glob("*/titanledger*"))], PYTHONPATH="")
    with site.serving("--demo"):
        status, page = fetch(site, "/")
        linked = re.findall(r'"(/static/[^"]+\.(?:css|js))"', page)
        assert status == 200
        assert {fetch(site, path)[0] for path in linked} == {200}

        # And a battle logged on it reaches a campaign's standings
        (tmp_path / "battle.jsonl").write_text(fight_in_a_campaign(site))

    # And its commands read that battle, and price a force
    assert json.loads(site.run("replay", tmp_path / "battle.jsonl", "--json").stdout)["winner"] == "red"
    (tmp_path / "force.json").write_text(json.dumps(warhounds("Ada")))
    assert json.loads(site.run("validate", tmp_path / "force.json", "--json").stdout)["points"] > 0
