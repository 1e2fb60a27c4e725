"""The mission on a one-off's result form."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from battles import selectors
from battles.starting.services import start_battle
from rules_core.engine.summary import summarise
from tests.battles.table.test_scorecard import SPINE, log, on
from tests.rules_core.missions import support as missions
from tests.rules_core.missions.support import claim, in_every_game, secret
from tests.support.accessibility import assert_accessible

NONE = {"claims:red:markers": 0, "claims:blue:markers": 0}


@pytest.fixture
def battle(ada, bo):
    return start_battle(creator=ada, entry=on(SPINE)("Bo"))


@pytest.fixture
def send(client, ada):
    client.force_login(ada)
    return lambda battle, fields: client.post(reverse("battles:result", args=[battle.pk]), fields)


def score(battle):
    state = summarise(selectors.current_log(battle))
    return state.ended and state.score


def test_players_who_logged_nothing_name_the_mission_and_see_its_count(seated):
    page = seated()[0].page
    page.goto(page.url.split("?")[0] + "result/")
    page.get_by_label("Mission").select_option("Hold the Ridge")
    page.get_by_label("Markers").first.fill("7")
    page.get_by_label("Markers").last.fill("4")
    page.get_by_label("Secret objective").last.select_option("Clean Sweep")
    page.get_by_label("Clean Sweep: times").fill("1")
    page.get_by_role("checkbox", name="Jackal").check()
    expect(page.locator("#count")).to_contain_text("Attrition")
    expect(page.locator("#verdict")).to_contain_text("wins, 22 to 14")
    assert_accessible(page)
    page.get_by_role("button", name="Save the result").tap()

    expect(page.locator(".score b")).to_have_text(["22 victory points:", "14 victory points:"])


@in_every_game
def test_every_game_takes_claims_and_secrets(send, ada, game):
    battle = start_battle(creator=ada, entry=missions.battle(game, SPINE).records[0].entry)
    send(battle, NONE | {"claims:red:markers": 5, "secret:blue": "Raid", "claims:blue:raid": 1})

    assert score(battle) == {"red": 10, "blue": 6}


def test_two_typed_scores_are_enough(send, battle):
    send(battle, {"score:red": 3, "score:blue": 9})
    assert score(battle) == {"red": 3, "blue": 9}


@pytest.mark.parametrize(
    ("field", "typed", "error"),
    [
        ("claims:red:markers", "7", "Give 0 to 6."),
        ("claims:red:markers", "-1", "Give 0 to 6."),
        ("claims:red:markers", "lots", "must be a whole number"),
        ("claims:red:markers", "", "0 for none"),
        ("score:red", "10000", "Give -9,999 to 9,999."),
    ],
)
def test_a_bad_number_is_refused_beside_its_field_with_everything_kept(send, battle, field, typed, error):
    reply = send(battle, NONE | {"claims:blue:markers": 4, "destroyed": "jackal", field: typed})

    assert (reply.status_code, score(battle), list(reply.context["form"].errors)) == (400, False, [field])
    assert reply.text.count(error) == 2
    assert ('value="4"' in reply.text, 'value="jackal" checked' in reply.text) == (True, True)


def test_claims_in_all_take_in_those_logged_in_rounds(send, battle, ada):
    log(battle, ada, claim(round=2, total=3))
    assert "The log has 3 in its rounds" in send(battle, NONE | {"claims:red:markers": 2}).text

    send(battle, NONE | {"claims:red:markers": 5})
    assert score(battle) == {"red": 10, "blue": 0}


def test_the_other_sides_secret_is_neither_shown_nor_found_by_guessing(send, battle, bo):
    log(battle, bo, secret("Headhunt", "blue"))
    guess = NONE | {"secret:blue": "Raid", "claims:blue:raid": 1}
    assert send(battle, guess | {"recount": 1}).context["form"].count.score == {"red": 0, "blue": 6}

    assert send(battle, guess).status_code == 302
    assert score(battle) == {"red": 0, "blue": 12}
