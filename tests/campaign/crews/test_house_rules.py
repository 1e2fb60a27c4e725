"""Kinder rules for crews, from the forms that choose them to the records that they change."""

import pytest

from tests.campaign.armoury.test_armoury import armoury, enter, say, switch_on
from tests.campaign.club import END, kill, warhounds
from tests.campaign.crews.test_careers import after
from tests.journeys.visitor import Visitor

KINDER = {"deadliness": "explosions", "for_marching": 2, "for_surviving": 2, "for_objectives": 1}


@pytest.fixture
def ada(club):
    visitor = Visitor()
    visitor.client.force_login(club.users["Ada"])
    return visitor


def rules_of(club, api):
    return club.organiser.get(api + "crews/rules/").json()


@pytest.mark.parametrize(
    ("typed", "rules"),
    [
        ({"ruleset": "titanicus-2018"}, KINDER),
        ({"ruleset": "titanicus-2018", "crews": "book"}, {}),
        ({"ruleset": "titan-legions"}, {}),
        ({"ruleset": "titan-legions", "crews": "kinder"}, KINDER),
    ],
)
def test_the_form_suggests_kinder_rules_for_the_2018_game_alone(club, ada, typed, rules):
    ada.open("/campaigns/new/").press("Create the campaign", {"name": "Dust"} | typed)
    assert rules_of(club, "/api/v1" + ada.url.removesuffix("players/")) == rules
    assert rules_of(club, club.api) == {}


def test_house_values_are_edited_on_the_rules_page_and_reach_the_next_battle(club, ada):
    ada.open(club.page + "crews/rules/").press("Save", {"deadliness": "none", "for_marching": 3, "for_surviving": 1})
    club.fight("Ada", "Bo", kill("bo-1", "ada-1", fate="meltdown"), END)
    crews = {unit: (crew["experience"], crew["alive"]) for unit, crew in club.crews().items()}
    assert crews == {"ada-1": (10, True), "ada-2": (4, True), "bo-1": (3, True), "bo-2": (4, True)}


@pytest.mark.parametrize("later", [False, True])
def test_a_crew_outlives_a_fall_whenever_it_is_given_and_its_machine_is_still_a_wreck(club, ada, later):
    switch_on(club)
    enter(club, "Ada", warhounds("Ada"))
    assert say(club, "Ada", "crew-rules-set", rules=KINDER).status_code == 201
    club.fight("Ada", "Bo", kill("ada-1", "bo-1", **({} if later else {"fate": "fell"})), END)
    if later:
        assert "Laid Low or Wild Fire Crew live, machine lost" in ada.open(after(club)).page.text
        ada.press("Save all", {"ada-1:fate": "fell"})

    crew = club.crews()["ada-1"]
    assert (crew["alive"], crew["experience"]) == (True, 2)
    assert len(armoury(club, 1)["wrecks"]) == 1
