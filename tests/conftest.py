"""What every test can use. docs/contributing.md lists the fixtures."""

from pathlib import Path

import pytest
from django.core.cache import cache
from hypothesis import HealthCheck, settings

pytest_plugins = ["tests.support.site", "tests.support.browser", "tests.support.database", "tests.support.skips"]

# The same examples on every run, and no verdict that depends on the machine's speed.
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

SITES_AND_DATABASES = {"db", "transactional_db", "fresh_site", "live_site", "common_site"}


@pytest.fixture(scope="session")
def shared():
    """The folder of reference material beside the checkout, which is not ours to publish."""
    from tests.support.skips import NO_SHARED_FOLDER

    folder = Path(__file__).resolve().parents[2] / "shared"
    if not (folder / "data").is_dir():
        pytest.skip(NO_SHARED_FOLDER)
    return folder


@pytest.fixture(autouse=True)
def _empty_cache():
    # Row ids repeat from one test to the next, so a cached value could pass for a fresh one.
    cache.clear()


@pytest.fixture(scope="session")
def django_db_modify_db_settings_xdist_suffix():
    """Each process already has a database of its own, and a worker started by a test must find it by that name."""


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Marks what is worth running again on another database. Of the browser's tests, that is the journeys."""
    for item in items:
        fixtures = set(item.fixturenames)
        stores = item.get_closest_marker("django_db") or fixtures & SITES_AND_DATABASES
        if stores and ("browser" not in fixtures or item.path.parent.name == "journeys"):
            item.add_marker("storage")
