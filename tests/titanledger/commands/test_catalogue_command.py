import json
import os
import subprocess
import sys

import pytest

from tests.support.game_data import GST, SYSTEM


@pytest.fixture
def compare(tmp_path):
    def run(text, *arguments):
        (tmp_path / "game.gst").write_text(text, encoding="utf-8")
        return subprocess.run(
            [sys.executable, "-m", "titanledger", "catalogue", "compare", *arguments],
            env=os.environ | {"DATABASE_URL": "not a database", "PYTHONIOENCODING": "utf-8"},
            capture_output=True,
            encoding="utf-8",
        )

    return run


def test_a_changed_price_is_listed_with_no_database(compare, tmp_path):
    result = compare(GST.replace("250.0", "255.0"), tmp_path / "game.gst")

    assert (result.returncode, result.stderr) == (0, "")
    assert "Reaver Titan: Points: ours 250, theirs 255" in result.stdout
    assert "1 difference, 0 entries not matched" in result.stdout


def test_a_folder_is_compared_as_json(compare, tmp_path):
    report = json.loads(compare(GST.replace("250.0", "255.0"), tmp_path, "--json").stdout)

    assert [(each["card"], each["ours"], each["theirs"]) for each in report["differences"]] == [("Reaver", 250, 255)]


@pytest.mark.parametrize(("name", "cause"), [("game.gst", "“Titanicus” is data for another"), ("no.cat", "No such")])
def test_another_games_file_or_a_missing_one_exits_2_and_is_named(compare, tmp_path, name, cause):
    result = compare(GST.replace(SYSTEM, "1234"), tmp_path / name)

    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr.startswith(f"{tmp_path / name}: {cause}")
