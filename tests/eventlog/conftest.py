import pytest

from eventlog import dispatch, store
from tests.eventlog.support import KNOWN, Tally


@pytest.fixture
def register(monkeypatch):
    """`dispatch.register`, for this test only and in place of the apps' own projections."""
    monkeypatch.setattr(dispatch, "_projections", {})
    return dispatch.register


@pytest.fixture
def totals(register):
    """A projection of `tally` streams: each one's total, by stream id."""
    projected = {}

    def project(stream_id):
        projected[stream_id] = sum(event.body.amount for event in store.read(stream_id, Tally, KNOWN))

    register("tally", project)
    return projected
