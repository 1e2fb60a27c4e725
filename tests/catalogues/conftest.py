import pytest

from catalogues import services
from tests.legions.support import RULESET, a_player


@pytest.fixture
def ada(db):
    return a_player()


@pytest.fixture
def catalogue(ada):
    return services.create_catalogue(owner=ada, name="Ash Club", ruleset=RULESET)
