import pytest


@pytest.fixture(params=["basic", "advanced"])
def rules(request):
    """For what must come out the same under both."""
    return request.param
