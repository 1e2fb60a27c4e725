"""Deleting forces, Titans and catalogues, in a club where much rests on them."""

import pytest

from battles.models import Invitation
from campaign.models import Campaign
from catalogues.models import Catalogue
from catalogues.services import create_catalogue
from eventlog.dispatch import catch_up
from eventlog.models import FreeText, Stream
from legions.forces.services import create_force
from legions.models import Crew, Force, Titan
from legions.titans.services import add_titan
from tests.access.generating import undone
from tests.legions.support import RULESET, a_document
from titanledger.audit.checking import check_stream

pytestmark = pytest.mark.django_db


@pytest.fixture
def owner(club, client):
    with undone():
        client.force_login(club.users["player"])
        yield club.users["player"]


def faults():
    catch_up()
    return [finding.text for stream in Stream.objects.all() for finding in check_stream(stream) if finding.fault]


def test_a_force_is_erased_once_and_its_titans_battles_and_campaign_stand(club, client, owner):
    address, titans = f"{club.force.get_absolute_url()}delete/", Titan.objects.count()
    assert "cannot be undone" in client.get(address).text
    assert Force.objects.filter(pk=club.force.pk).exists()

    assert "is deleted" in client.post(address, follow=True).text
    assert "That force has been deleted" in client.post(address, follow=True).text

    assert not FreeText.objects.filter(stream=club.force.stream_id).exists()
    assert Titan.objects.count() == titans
    assert faults() == []
    for page in ("/battles/{battle_id}/", "/campaigns/{campaign_id}/force/", "/legions/{legion_id}/titans/{tag}/"):
        assert client.get(page.format(**club.values)).status_code == 200


def test_a_titan_that_has_served_stays_even_when_no_force_holds_it(club, client, owner):
    Force.objects.filter(owner=owner).delete()

    reply = client.delete(
        "/api/v1/legions/{legion_id}/titans/{tag}/".format(**club.values), headers=club.tokens["player"]
    )

    assert (reply.status_code, reply.json()["code"]) == (400, "in_use")
    assert "Retire it instead" in reply.json()["message"]


def test_a_titan_is_deleted_with_its_crew_once_no_force_holds_it(club, client, owner):
    titan = add_titan(legion=club.force.legion, name="Spare", kind="Warhound")
    force = create_force(owner=owner, document=a_document(id=titan.tag), legion=titan.legion)
    address = f"{titan.get_absolute_url()}delete/"
    assert "It is in Patrol" in client.post(address).text

    assert client.delete(f"/api/v1/forces/{force.pk}/", headers=club.tokens["player"]).status_code == 204
    assert "Spare is deleted" in client.post(address, follow=True).text
    assert "That Titan has been deleted" in client.post(address, follow=True).text
    assert not Crew.objects.filter(pk=titan.crew_id).exists()


def test_a_catalogue_is_deleted_only_when_nothing_of_anyones_uses_it(club, client, owner):
    catalogue = create_catalogue(owner=owner, name="Ash Club", ruleset=RULESET)
    secret = a_document() | {"name": "Secret plan"}
    force = create_force(owner=club.users["stranger"], document=secret, catalogue=catalogue)
    Campaign.objects.update(catalogue=catalogue)
    Invitation.objects.update(catalogue=catalogue)
    address = f"{catalogue.get_absolute_url()}delete/"

    page = client.post(address)
    assert page.status_code == 400
    assert all(use in page.text for use in ("built 1 force", "1 campaign", "An open invitation"))
    assert "Secret plan" not in page.text

    force.delete()
    Campaign.objects.update(catalogue=None)
    Invitation.objects.update(catalogue=None)
    assert "Ash Club is deleted" in client.post(address, follow=True).text
    assert "That catalogue has been deleted" in client.post(address, follow=True).text
    assert not Catalogue.objects.filter(pk=catalogue.pk).exists()
    assert faults() == []
