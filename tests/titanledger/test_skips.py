import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.skips import NO_SHARED_FOLDER

IN_A_TEST = "def test_it(): pytest.skip({!r})"
WHOLE_MODULE = "pytest.skip({!r}, allow_module_level=True)"


@pytest.mark.parametrize(
    ("ci", "source", "passes"),
    [
        ("", IN_A_TEST.format("no browser"), True),
        ("1", IN_A_TEST.format("no browser"), False),
        ("1", WHOLE_MODULE.format("no browser"), False),
        ("1", IN_A_TEST.format(NO_SHARED_FOLDER), True),
    ],
)
def test_ci_allows_no_skip_but_for_the_shared_folder(tmp_path, ci, source, passes):
    (tmp_path / "test_skipping.py").write_text(f"import pytest\n{source}\n")
    environment = {"CI": ci, "PYTHONPATH": str(Path(__file__).parents[2]), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}

    result = subprocess.run(
        [sys.executable, "-m", "pytest", "-p", "tests.support.skips"],
        cwd=tmp_path,
        env=os.environ | environment,
        capture_output=True,
        text=True,
    )

    assert (result.returncode == 0, "CI allows no skip" not in result.stdout) == (passes, passes)
