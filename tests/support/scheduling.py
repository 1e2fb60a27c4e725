"""The order of the tests, how many processes run them, and the marks by which CI picks those to run again."""

import os

import pytest

DATABASES = {"db", "transactional_db", "django_db_setup"}
SITES = {"fresh_site", "live_site", "common_site"}
# A process gets whole modules, so a long one that starts late would leave the other processes idle.
LONGEST = ("tests/faults/", "tests/rules_core/test_reach.py", "tests/titanledger/test_packaging.py")
SHORTEST = "tests/rules_core/"


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, because at any time some test is waiting for a poll, a lease or a server."""
    return (os.cpu_count() or 1) + 1


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    for item in filter(depends_on_the_database, items):
        item.add_marker("storage")
    for item in items:
        if "shared" in item.fixturenames:
            item.add_marker("shared")
    yield
    items.sort(key=lambda item: (rank(item), item.path))


def depends_on_the_database(item):
    """The faults bring both databases with them, and a browser's test is about the page unless it is marked."""
    fixtures = set(item.fixturenames)
    if item.nodeid.startswith("tests/faults/") or "browser" in fixtures:
        return False
    return bool(item.get_closest_marker("django_db") or fixtures & (DATABASES | SITES))


def rank(item):
    return 0 if item.nodeid.startswith(LONGEST) else 2 if item.nodeid.startswith(SHORTEST) else 1
