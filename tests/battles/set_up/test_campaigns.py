"""The set-up of a pairing: allies, organisers and watchers."""

import pytest

from battles.models import Battle
from battles.selectors import current_log
from tests.battles.set_up.test_page import secrets_of, send, visit
from tests.campaign.club import Club, warhounds
from tests.campaign.results.test_results import pair


@pytest.fixture
def club(db):
    club = Club("Org", "Ada", "Bo", "Cy", "Di", "Eve")
    for name in ("Ada", "Bo", "Cy", "Di"):
        club.clients[name].put(club.api + "force/", {"force": warhounds(name)})
    club.ada = visit(club.users["Ada"], club.page + pair(club, [2, 3], [4, 5])).press("Open the terminals")
    return club


def ticked(visitor):
    return [box.attrs["value"] for box in visitor.page.all("input") if "checked" in box.attrs]


def test_allies_share_a_hand_that_nobody_else_sees(club):
    here = club.ada.url
    assert current_log(Battle.objects.get()).state.setup.options["stratagems"] == "automatic"
    club.ada.press("Keep these", {"card": ["Iron Resolve"]})
    ally = visit(club.users["Bo"], here)
    assert (ticked(ally), "Last saved by Ada." in ally.page.text) == (["Iron Resolve"], True)
    for name in ("Cy", "Org", "Eve"):
        assert ticked(visit(club.users[name], here + "?side=red")) == []
    watcher = visit(club.users["Eve"], here)
    assert "Ada & Bo has chosen" in watcher.page.text
    assert (list(watcher.part("set-up").all("button"))[1:], send(watcher, mission="x").status_code) == ([], 403)


def test_a_player_with_no_phone_chooses_on_the_organisers(club):
    lent = visit(club.users["Org"], club.ada.url + "?side=blue").press("Keep these", {"card": ["Iron Resolve"]})
    assert "Hand this phone to Cy & Di." in lent.page.text
    assert secrets_of(Battle.objects.get(), club.users["Cy"], "blue") == [("Iron Resolve",)]
