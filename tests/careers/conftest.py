import pytest

from tests.careers.players import Player


@pytest.fixture
def ada(db):
    return Player("Ada")


@pytest.fixture
def bo(db):
    return Player("Bo")
