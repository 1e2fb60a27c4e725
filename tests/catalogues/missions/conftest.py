import pytest

from tests.journeys.visitor import Visitor


@pytest.fixture
def editor(ada):
    """Ada, with no scripts, on the page for a new mission."""
    visitor = Visitor()
    visitor.client.force_login(ada)
    return visitor.open("/missions/").follow("Add a mission")
