"""What every test can use. docs/contributing.md lists the fixtures."""

import gc
from pathlib import Path

import pytest
from django.core.cache import cache
from hypothesis import HealthCheck, settings

pytest_plugins = [
    "tests.support.site",
    "tests.support.browser",
    "tests.support.database",
    "tests.support.frame_room",
    "tests.support.scheduling",
    "tests.support.skips",
]

# The same examples on every run, and no verdict that depends on the machine's speed.
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

gc.set_threshold(50_000)  # At the usual 700, a tenth of the tests' time goes on looking for garbage.


def pytest_collection_finish():
    gc.freeze()  # The modules and tests stay to the end, so no later search need visit them.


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
