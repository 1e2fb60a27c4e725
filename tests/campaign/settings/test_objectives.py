"""The page for a campaign's own objectives."""

import re

from campaign import journal
from campaign.models import Campaign

RELAY = {"objectives-0": "", "objectives-0-name": "Relay", "objectives-0-points": "-3", "objectives-0-per": "claim"}


def opened(league):
    """Ada's browser, and what her form would send if she changed nothing."""
    ada = league.browser("Ada")
    page = ada.get(league.page + "objectives/")
    sent = {"seen": re.search(r'name="seen" value="(\w+)"', page.text)[1]}
    for part in list(page.context["form"].walk())[1:]:
        sent |= {part.prefix: ""} | {field.html_name: field.value() for field in part if field.value()}
    return ada, sent


def held():
    return journal.read_season(Campaign.objects.get()).objectives


def test_an_organiser_writes_objectives_for_later_battles(league):
    (ada, sent), page = opened(league), league.page + "objectives/"
    for _ in range(2):
        assert ada.post(page, sent | RELAY).status_code == 302
    battle = league.fight("Ada", "Bo")
    ada.post(page, {"seen": opened(league)[1]["seen"]})
    league.log(battle, {"type": "objective", "side": "red", "name": "Relay"}, by="Ada")
    assert (league.organiser.get(battle).json()["score"], held()) == ({"red": -3, "blue": 0}, ())


def test_saving_one_objective_keeps_every_field_of_the_others(league):
    ford = {"name": "Ford", "points": 2, "side": "blue", "from_round": 2, "most_a_round": 3, "rank": "secondary"}
    toll = {"name": "Toll", "per": "enemy-points-destroyed", "bands": [[25, 5], [50, 10]], "secret": True}
    league.decree("objectives-set", objectives=[ford, toll])
    before, (ada, sent) = held(), opened(league)
    ada.post(league.page + "objectives/", sent | {name.replace("0", "2"): value for name, value in RELAY.items()})
    assert (held()[:2], held()[2].name) == (before, "Relay")


def test_a_fault_is_shown_by_its_field_and_what_was_typed_is_kept(league):
    ada, sent = opened(league)
    typed = RELAY | {"objectives-0-per": "own-surviving", "objectives-0-from_round": "2"}
    page = ada.post(league.page + "objectives/", sent | typed)
    assert re.search(r'objectives-0-from_round_error"[^>]*>This is for claims', page.text)
    assert (page.status_code, 'value="Relay"' in page.text, held()) == (400, True, ())


def test_another_organisers_change_is_not_overwritten_unseen(league):
    ada, sent = opened(league)
    league.decree("objectives-set", objectives=[{"name": "Ford", "points": 2}])
    told = ada.post(league.page + "objectives/", sent | RELAY)
    assert ("are now: Ford." in told.text, held()[0].name) == (True, "Ford")
    ada.post(league.page + "objectives/", RELAY | {"seen": told.context["seen"]})
    assert [each.name for each in held()] == ["Relay"]
