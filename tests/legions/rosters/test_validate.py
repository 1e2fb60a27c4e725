import json
import os
import subprocess
import sys

import pytest

from tests.legions.rosters.samples import ROS, ROS_FILE


@pytest.fixture
def validate(tmp_path):
    def run(*arguments, text="", **variables):
        environment = {"TITANLEDGER_HOME": str(tmp_path / "home"), "PYTHONIOENCODING": "utf-8", "COLUMNS": "100"}
        return subprocess.run(
            [sys.executable, "-m", "titanledger", "validate", *arguments],
            input=text,
            env=os.environ | environment | variables,
            capture_output=True,
            encoding="utf-8",
        )

    return run


def test_a_legal_force_exits_0_and_needs_no_database(validate, tmp_path):
    result = validate(ROS_FILE, "--json", DATABASE_URL="not a database")
    report = json.loads(result.stdout)

    assert (result.returncode, result.stderr) == (0, "")
    assert (report["points"], report["legal"], report["faults"], report["warnings"]) == (720, True, [], [])
    assert len(report["units"]) == 3
    assert not (tmp_path / "home").exists()


def test_an_illegal_force_exits_1_with_its_faults_and_the_imports_notices(validate):
    result = validate("-", "--json", text=ROS.replace('number="2"', 'number="1"'))
    report = json.loads(result.stdout)

    assert result.returncode == 1
    assert [(fault["code"], fault["unit"]) for fault in report["faults"]] == [("empty_mount", "warhound-2")]
    assert [warning["code"] for warning in report["warnings"]] == ["total_differs"]


@pytest.mark.parametrize(("content", "cause"), [(None, "No such file"), (ROS[:700], "cut off")], ids=["absent", "cut"])
def test_an_unreadable_file_exits_2_and_is_named(validate, tmp_path, content, cause):
    file = tmp_path / "list.ros"
    if content:
        file.write_text(content, encoding="utf-8")

    result = validate(file, "--json")

    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr.startswith(f"{file}: ")
    assert cause in result.stderr
    assert "Traceback" not in result.stderr


def test_names_are_printed_as_text_on_any_terminal(validate):
    force = {"ruleset": "titanicus-2018", "name": "[/bold] :skull: \x1b[2J Cœur"}

    result = validate("-", text=json.dumps(force), PYTHONIOENCODING="ascii")

    assert "[/bold] :skull:  [2J C?ur" in result.stdout
    assert "Illegal: 0 points" in result.stdout


def test_an_unknown_item_exits_1_and_is_printed_once(validate):
    result = validate("-", text=ROS.replace("Princeps Seniores", "Brass Horn"))

    assert (result.returncode, result.stdout.count("Brass Horn")) == (1, 1)
