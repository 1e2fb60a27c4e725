import pytest

from tests.campaign.challenges.league import League


@pytest.fixture
def league(db):
    return League()
