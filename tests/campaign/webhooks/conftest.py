import threading

import pytest

from campaign.models import Webhook
from tests.campaign.webhooks.receiver import Receiver


@pytest.fixture
def receiver():
    with Receiver() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.released.set()
        server.shutdown()


@pytest.fixture
def hook(league, receiver):
    added = league.organiser.post(league.api + "webhooks/", {"url": receiver.url})
    assert added.status_code == 201, added.content
    return Webhook.objects.get(pk=added.json()["id"])
