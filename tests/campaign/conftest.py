import pytest

from tests.campaign.club import Club
from tests.campaign.league import League


@pytest.fixture
def club(db):
    """Ada's campaign, which Bo has joined."""
    return Club("Ada", "Bo")


@pytest.fixture
def league(db):
    """Ada's campaign, in which Bo and Cy have entered forces."""
    return League()
