import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.skips import NO_SHARED_FOLDER

ROOT = Path(__file__).parents[2]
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
    environment = {"CI": ci, "PYTHONPATH": str(ROOT), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}

    result = subprocess.run(
        [sys.executable, "-m", "pytest", "-p", "tests.support.skips"],
        cwd=tmp_path,
        env=os.environ | environment,
        capture_output=True,
        text=True,
    )

    assert (result.returncode == 0, "CI allows no skip" not in result.stdout) == (passes, passes)


def test_only_the_shared_fixture_looks_beside_the_checkout():
    """Anything else that looked there could take one input in CI and another in a stranger's clone."""
    looks_outside = re.compile(r"""["'/]shared/data|/ ["']shared["'/]|\b(ROOT|CHECKOUT)\.parent\b""")
    sources = [path for folder in ("tests", "benchmarks", "scripts") for path in (ROOT / folder).rglob("*.py")]
    sources += [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]

    found = {path for path in sources if looks_outside.search(path.read_text(encoding="utf-8"))}

    assert found - {Path(__file__)} == {ROOT / "tests/conftest.py"}
