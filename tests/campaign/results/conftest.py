import pytest

from tests.campaign.results.games import Game, enter_forces


@pytest.fixture
def bare(club):
    """A pairing of Bo and Cy, who have entered no forces."""
    club.join("Cy")
    economy = {"armoury": True, "damage": True, "territories": True}
    club.organiser.post(club.api + "events/", {"events": [{"type": "economy-set", "economy": economy}]})
    game = Game(club)
    assert game.word("Bo", "staked", territory="Star Port").status_code == 201
    return game


@pytest.fixture
def unplayed(club, bare):
    enter_forces(club)
    return bare


@pytest.fixture
def provisional(unplayed):
    """Bo has reported 18 to 12. Entry 2 of the log is a kill, and entry 3 its end."""
    unplayed.report("Bo")
    return unplayed


@pytest.fixture
def settled(provisional):
    provisional.confirm("Cy")
    return provisional
