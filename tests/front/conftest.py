import pytest

from tests.battles.conftest import seated  # noqa: F401
from tests.campaign.conftest import club  # noqa: F401
from tests.faults.hall import Hall
from tests.support.site import new_site


@pytest.fixture(scope="package")
def hall(tmp_path_factory):
    """Ada's campaign on a running site, with a worker if the tests have Redis."""
    with new_site(tmp_path_factory.mktemp("hall")) as site:
        hall = Hall(site, database=None)
        try:
            hall.open()
            if "REDIS_URL" in site.environment:
                hall.worker.start()
            yield hall
        finally:
            hall.close()
