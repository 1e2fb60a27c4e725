"""What the builder's script sends, and what it is sent."""

import pytest
from django.urls import reverse

from legions.forces import services
from legions.models import Force
from tests.legions.support import a_force, a_player, panel_titled, pressing

pytestmark = pytest.mark.django_db


class Phone:
    def __init__(self, client, force):
        self.client, self.force, self.hashes, self.seen = client, force, {}, force.stream.head
        self.at = panel_titled(force, "Ember").key

    def post(self, route, **fields):
        address, named = reverse(f"legions:{route}", args=[self.force.pk]), " ".join(self.hashes.values()) or "none"
        fields = {"seen": self.seen} | fields
        reply = self.client.post(address, fields, query_params={"open": self.at}, headers={"X-Regions": named}).json()
        self.hashes |= {name: region["hash"] for name, region in reply["regions"].items()}
        self.seen = reply["version"]
        return reply

    def arm(self, mount, was, value, **more):
        return self.post("edit", at=self.at, set=mount, was=was, value=value, **more)


@pytest.fixture
def phones(client):
    force = a_force(a_player())
    client.force_login(force.owner)
    return Phone(client, force), Phone(client, force)


def weapons():
    return Force.objects.get().document["reinforcements"][0]["weapons"]


def test_two_phones_changes_to_different_weapons_both_stand(phones):
    phones[0].arm("left", "Vulcan Megabolter", "Inferno Gun")
    phones[1].arm("right", "Plasma Blast Gun", "Inferno Gun")
    assert weapons() == {"left": "Inferno Gun", "right": "Inferno Gun"}


def test_a_change_that_would_hide_another_phones_is_refused_until_it_is_made_again(phones):
    phones[0].arm("left", "Vulcan Megabolter", "Inferno Gun")

    assert "elsewhere, to Inferno Gun" in phones[1].arm("left", "Vulcan Megabolter", "Plasma Blast Gun")["refusal"]
    assert weapons()["left"] == "Inferno Gun"

    phones[1].arm("left", "Inferno Gun", "Plasma Blast Gun")
    assert weapons()["left"] == "Plasma Blast Gun"


def test_a_change_sent_again_leaves_a_later_one_and_gives_its_own_version(phones):
    phones[0].arm("left", "Vulcan Megabolter", "Inferno Gun", key="once")
    phones[1].arm("left", "Inferno Gun", "Plasma Blast Gun")

    again = phones[0].arm("left", "Vulcan Megabolter", "Inferno Gun", key="once", seen=1)

    assert (again["refusal"], again["logged"], weapons()["left"]) == ("", [2], "Plasma Blast Gun")


def test_undo_reverses_only_the_change_that_it_named(phones):
    [mine] = phones[0].arm("left", "Vulcan Megabolter", "Inferno Gun")["logged"]
    [theirs] = phones[1].arm("right", "Plasma Blast Gun", "Inferno Gun")["logged"]

    assert "Nothing was undone" in phones[0].post("undo", undoes=mine)["refusal"]

    for _ in range(2):
        assert not phones[0].post("undo", undoes=theirs, key="once")["refusal"]
    assert weapons() == {"left": "Inferno Gun", "right": "Plasma Blast Gun"}


def test_a_reply_leaves_out_the_units_that_did_not_change(phones):
    phone = phones[0]
    services.edit_force(force=phone.force, edit=pressing(phone.force, "Ember", "Copy"))
    replies = [
        phone.arm("left", "Vulcan Megabolter", "Inferno Gun"),
        phone.arm("left", "Inferno Gun", "Plasma Blast Gun"),
    ]
    twin = panel_titled(Force.objects.get(), "Warhound 1").unit
    assert [sum(twin in name for name in reply["regions"]) for reply in replies] == [1, 0]
