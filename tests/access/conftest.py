import pytest
from django.core.cache import cache
from django.db import transaction

from tests.access.club import Club


@pytest.fixture(scope="module")
def club(django_db_setup, django_db_blocker):
    cache.clear()
    with django_db_blocker.unblock(), transaction.atomic():
        yield Club()
        transaction.set_rollback(True)
