import pytest

from tests.campaign.club import Club


@pytest.fixture
def club(db):
    """Ada's campaign, which Bo has joined."""
    return Club("Ada", "Bo")
