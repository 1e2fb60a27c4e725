import pytest
from django.contrib.auth.models import User

from battles.starting.services import start_battle
from tests.battles.support import start


@pytest.fixture
def ada(db):
    return User.objects.create_user("Ada")


@pytest.fixture
def bo(db):
    return User.objects.create_user("Bo")


@pytest.fixture
def stranger(db):
    return User.objects.create_user("Cy")


@pytest.fixture
def battle(ada, bo):
    return start_battle(creator=ada, entry=start("Bo"))
