"""The project installed away from the checkout, with only the dependencies that it declares."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.http import fetch
from tests.support.site import Site

ROOT = Path(__file__).parents[2]
FORCE = """{"ruleset": "titanicus-2018", "mission": "titanic-clash", "maniples": [], "reinforcements": [
  {"id": "fang", "class": "Warhound", "weapons": {"left": "Plasma Blastgun", "right": "Vulcan Megabolter"}}]}"""


def run(*command, cwd):
    result = subprocess.run([*map(str, command)], cwd=cwd, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


def uv(*arguments, cwd):
    run(sys.executable, "-m", "uv", *arguments, cwd=cwd)


def as_wheel(source):
    uv("build", "--wheel", cwd=source)
    return next((source / "dist").glob("*.whl"))


def as_git_url(source):
    if not shutil.which("git"):
        pytest.skip("git is not on PATH")
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@localhost", "-c", "commit.gpgsign=false"]
    for arguments in (["init"], ["add", "."], ["commit", "--message=Copy the checkout"]):
        run(*git, *arguments, cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [as_wheel, as_git_url])
def test_an_installed_copy_has_its_templates_static_files_and_catalogues(tmp_path, package):
    # Given a copy installed in a new environment, whose source is then deleted
    source = shutil.copytree(
        ROOT, tmp_path / "source", ignore=shutil.ignore_patterns(".git", ".venv", ".*_cache", "dist")
    )
    uv("venv", "--python", sys.executable, "venv", cwd=tmp_path)
    uv("pip", "install", "--python", "venv", "--constraint", ROOT / "requirements.txt", package(source), cwd=tmp_path)
    shutil.rmtree(source)
    site = Site(tmp_path, command=[next((tmp_path / "venv").glob("*/titanledger*"))], PYTHONPATH="")

    # When it serves the sample campaign, then the front page and every file that it links are there
    with site.serving("--demo"):
        status, page = fetch(site, "/")
        linked = re.findall(r'"(/static/[^"]+\.(?:css|js))"', page)
        assert status == 200
        assert {fetch(site, path)[0] for path in linked} == {200}

    # And it can price a force
    (tmp_path / "force.json").write_text(FORCE)
    assert '"points"' in site.run("validate", tmp_path / "force.json", "--json").stdout
