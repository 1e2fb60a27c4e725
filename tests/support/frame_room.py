"""Gives each test's calls one roomy block of memory to run in.

CPython keeps frames in blocks of 16 kB, and maps and unmaps one whenever a call crosses into it and returns. Under
pytest and Django the stack spans several, so some loop is always crossing. A frame of just over half a megabyte gets a
block of a whole one, and the calls beneath it use the rest.
"""

import pytest


def _in_a_large_frame(function, *arguments):
    return function(*arguments)


_in_a_large_frame.__code__ = _in_a_large_frame.__code__.replace(co_stacksize=2**16)  # In slots of 8 bytes.


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_protocol(item, nextitem):
    runner = item.config.pluginmanager.get_plugin("runner")
    return _in_a_large_frame(runner.pytest_runtest_protocol, item, nextitem)
