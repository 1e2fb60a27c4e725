"""The "Catching up" badge shows only while waiting will help."""

import pytest
from django.db.models import F

from campaign.models import Campaign
from campaign.selectors import is_catching_up
from eventlog.dispatch import MAX_FAILURES
from eventlog.models import Stream


@pytest.mark.parametrize("kind", ["battle", "campaign"])
def test_a_log_that_was_given_up_on_is_not_catching_up(club, kind):
    club.fight("Ada", "Bo")
    streams = Stream.objects.filter(kind=kind)

    streams.update(marks=F("marks") + 1, failures=MAX_FAILURES - 1)
    assert is_catching_up(Campaign.objects.get())

    streams.update(failures=MAX_FAILURES)
    assert not is_catching_up(Campaign.objects.get())
