"""`scripts/start.py` as it behaves on Windows, simulated."""

import subprocess
import sys
from pathlib import Path

SCRIPTS = Path(__file__).parents[3] / "scripts"
SLOW_TO_STOP = """
import os, signal, time
try:
    os.killpg(0, signal.SIGINT)  # As a console sends Ctrl+C: to the script and its child alike.
    time.sleep(60)
except KeyboardInterrupt:
    time.sleep(0.5)
    print("Stopped in good order")
"""


def simulate(code, folder):
    opening = f"import sys, types; sys.path.insert(0, {str(SCRIPTS)!r}); import environment as e; "
    command = [sys.executable, "-c", opening + code]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, start_new_session=True)


def test_ctrl_c_lets_the_site_stop_by_itself_with_no_traceback(tmp_path):
    (tmp_path / "slow.py").write_text(SLOW_TO_STOP)

    done = simulate("e.os = types.SimpleNamespace(name='nt'); e.PYTHON = sys.executable; e.become('slow')", tmp_path)

    assert (done.returncode, done.stdout, done.stderr) == (0, "Stopped in good order\n", "")


def test_a_python_for_arm64_is_told_which_one_to_use(tmp_path):
    done = simulate("e.sysconfig.get_platform = lambda: 'win-arm64'; e.prepare('no-such-pins.txt')", tmp_path)

    assert done.returncode == 1
    assert "Install the x64 Python" in done.stderr
