import pytest
from django.test import Client

from tests.legions.showcase.owner import Owner


@pytest.fixture
def ada(db):
    return Owner()


@pytest.fixture
def visitor():
    return Client()
