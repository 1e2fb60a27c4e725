"""What a newer release has stored is refused, and never misread."""

import pytest
from django.contrib.auth.models import User

from battles.models import Battle
from battles.starting.services import start_battle
from eventlog import store
from eventlog.versions import NewerEvent
from tests.battles.support import start
from tests.eventlog.support import KNOWN, Tally, add
from tests.titanledger.test_audit import run

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("body", [Tally(1), {"another": "shape"}])
@pytest.mark.parametrize(("name", "version"), [("tally", KNOWN["tally"] + 1), ("novelty", 1)])
def test_a_higher_version_or_an_unknown_kind_is_refused_whatever_its_shape(name, version, body):
    stream = store.open_stream(kind="tally")
    add(stream)
    store.append(stream_id=stream.pk, after=1, name=name, version=version, body=body, actor_id=None, key="new")

    with pytest.raises(NewerEvent, match=f"“{name}”, version {version}"):
        store.read(stream.pk, Tally, KNOWN)
    assert len(store.read(stream.pk, Tally, KNOWN, upto=1)) == 1


@pytest.fixture
def newer_battle(client):
    ada = User.objects.create_user("Ada")
    client.force_login(ada)
    battle = start_battle(creator=ada, entry=start())
    store.append(stream_id=battle.stream_id, after=1, name="battle.logged", version=2, body={}, actor_id=1, key="k")
    return battle


def test_pages_and_the_api_say_that_the_site_needs_an_upgrade(client, newer_battle):
    page, api = client.get(newer_battle.get_absolute_url()), client.get(f"/api/v1/battles/{newer_battle.pk}/")

    assert (page.status_code, api.status_code, api.json()["code"]) == (400, 400, "newer_format")
    assert "must upgrade it" in page.text
    assert Battle.objects.get().stream.head == 2


@pytest.mark.parametrize("command", ["verify", "rebuild"])
def test_a_command_names_the_log_that_needs_the_upgrade(newer_battle, command):
    status, said = run(command)

    assert status == 1
    assert f"({newer_battle.pk})" in said
    assert "must upgrade it" in said
