import pytest

from tests.campaign.club import Club

pytestmark = pytest.mark.django_db


def test_each_phone_is_led_through_its_own_sides_orders(client):
    club = Club("Ada", "Bo", ruleset="titan-legions")
    sides = [
        {"id": side, "player": name, "force": {"cards": [{"id": name.lower(), "card": "Knight Household"}]}}
        for side, name in (("red", "Ada"), ("blue", "Bo"))
    ]
    start = {"type": "start", "ruleset": "titan-legions", "campaign": club.id, "sides": sides}
    battle = f"/battles/{club.organiser.post('/api/v1/battles/', start).json()['id']}/"
    club.log(f"/api/v1{battle}", {"type": "phase", "round": 1, "phase": "orders"}, by="Ada")

    for name in ("Ada", "Bo"):
        client.force_login(club.users[name])
        reply = client.get(battle, headers={"X-Regions": "none"}).json()
        assert reply["news"]["unit"] == name.lower()
        assert f"{name} to act" in str(reply["regions"])
