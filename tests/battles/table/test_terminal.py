"""The terminal's short cuts: taps on pips, regions, catching up, a kill's credit, and a tap's amount."""

import json
import re

import pytest
from django.urls import reverse

from battles import selectors
from battles.forms.offers import all_offers
from battles.starting.services import start_battle
from rules_core.engine.corrections import strike_out
from tests.battles.support import COMBAT, MISSILES, start, tap
from tests.battles.test_pages import logged, press, state


@pytest.fixture(autouse=True)
def _signed_in(client, ada):
    client.force_login(ada)


def test_a_tap_on_a_pip_is_a_change_from_what_was_seen(client, battle):
    logged(battle, tap("anvil", reactor=1))
    client.post(battle.get_absolute_url(), {"move": "2 " + json.dumps(tap("anvil", reactor=1))})
    assert state(battle).units["anvil"]["reactor"] == 4


@pytest.mark.parametrize("move", ["", "2", "x {}", '1 {"type": "end"}', "1000 " + json.dumps(tap("anvil", reactor=1))])
def test_a_move_that_is_no_number_of_steps_is_refused(client, battle, move):
    assert (client.post(battle.get_absolute_url(), {"move": move}).status_code, state(battle).entries) == (400, 1)


def test_a_post_is_answered_with_only_the_regions_that_changed(client, battle):
    url = battle.get_absolute_url()
    held = " ".join(re.findall(r'data-hash="([\w-]+)"', client.get(url).text))
    reply = client.post(url, {"sends": json.dumps(tap("vixen", reactor=1))}, headers={"X-Regions": held}).json()
    assert reply["logged"] == [2]
    assert {"unit-3", "glance", "dock", "log"} <= set(reply["regions"])
    assert not {"unit-1", "unit-2", "score", "form"} & set(reply["regions"])


def test_a_form_shows_its_first_roll_for_its_chips_and_logs_nothing(client, battle):
    offers = all_offers(selectors.current_log(battle))
    ref = next(offer.ref for offer in offers if offer.form.entry.get("weapon") == "carapace")
    rolls = [
        client.post(battle.get_absolute_url(), {"offer": ref, "cover": cover, "redraw": 1}).text for cover in (0, 25)
    ]
    assert [re.search(r"dice at</small> (\d)", page)[1] for page in rolls] == ["2", "3"]
    assert state(battle).entries == 1


def test_the_same_action_from_two_phones_is_queried_and_the_same_undo_counts_once(client, battle):
    points = {"type": "points", "side": "red", "amount": 2}
    logged(battle, points)
    assert "Do you still mean it?" in press(client, battle, points, seen=1).text
    logged(battle, strike_out(2))
    assert (press(client, battle, strike_out(2), seen=2).status_code, state(battle).entries) == (302, 3)


def test_the_log_says_what_was_struck_out_or_restored_and_never_its_number(client, battle):
    logged(battle, tap("anvil", reactor=1))
    logged(battle, strike_out(2))
    assert "Undone: Patient Anvil: reactor 1 → 2." in client.get(battle.get_absolute_url()).text

    logged(battle, strike_out(3))
    page = client.get(battle.get_absolute_url()).text
    assert ("Restored: Patient Anvil: reactor 1 → 2." in page, re.findall(r"Entry \d", page)) == (True, [])


def test_an_action_and_its_answers_are_one_line_of_the_log_which_names_the_units_picked(client, ada):
    battle = start_battle(creator=ada, entry=start() | {"rules": "advanced"})
    logged(battle, {"type": "catastrophe", "unit": "jackal", "interactive": "all"})
    for answers in ({"catastrophe": [10]}, {"radius": [1], "caught": ["anvil"]}):
        logged(battle, {"type": "answer", "entry": 2, "answers": answers})

    log = client.get(battle.get_absolute_url()).text.partition('<ol class="log"')[2].partition("</ol>")[0]
    assert re.findall(r'<li id="entry-(\d+)', log) == ["4", "1"]
    assert ("catastrophe: 10" in log, "caught: Patient Anvil" in log) == (True, True)


def test_a_terminal_is_set_as_it_is_now_and_the_gap_is_marked(client, battle):
    logged(battle, tap("anvil", reactor=3))
    offer = next(each for each in all_offers(selectors.current_log(battle)) if "Anvil, as it is now" in each.title)
    names = {field.label: field.name for field in offer.form.fields}
    data = {field.name: field.value or "" for field in offer.form.fields} | {"offer": offer.ref}
    assert client.post(battle.get_absolute_url(), data).status_code == 400
    weapon = next(name for label, name in names.items() if "Gatling" in label)
    now = {names["Plasma reactor"]: 1, names["Legs Structure"]: 4, weapon: "on"}
    page = client.post(battle.get_absolute_url(), data | now, follow=True)
    anvil = state(battle).units["anvil"]
    assert (anvil["reactor"], anvil["legs"]["damage"], anvil["weapons"]["left"]) == (2, 4, "disabled")
    assert [line.number for line in page.context["lines"] if line.gap] == [3]


def test_a_kill_asks_who_made_it(client, battle):
    doom = {"type": "catastrophe", "unit": "vixen"}
    logged(battle, doom, {"type": "answer", "entry": 2, "answers": {"catastrophe": [1]}})
    page = client.get(battle.get_absolute_url())
    assert "Who destroyed Vixen?" in page.text
    (claim,) = page.context["kill"].claims
    press(client, battle, claim.sends)
    assert state(battle).units["anvil"]["crew"]["earned"] == 6
    assert "Who destroyed" not in client.get(battle.get_absolute_url()).text


def test_a_taps_amount_can_be_corrected(client, battle):
    logged(battle, tap("anvil", shields=-1, body={"damage": 1}))
    url = reverse("battles:correct", args=[battle.pk, 2])
    data = {field.name: field.value or "" for field in client.get(url).context["fields"]}
    client.post(url, data | {"amount:change:body:damage": 4, "confirm": 1, "seen": 2})
    assert selectors.current_log(battle).standing[1] == tap("anvil", shields=-1, body={"damage": 4})


def test_a_count_of_hits_is_one_tap(client, battle):
    logged(battle, COMBAT, MISSILES)
    client.post(battle.get_absolute_url(), {"question": "3:hit", "tally": 2})
    question = selectors.current_log(battle).state.pending.question
    assert (question.name, question.count) == ("save", 2)


def test_a_phone_never_clashes_with_its_own_entries(client, battle):
    logged(battle, tap("anvil", shields=-1), tap("anvil", reactor=1))
    assert press(client, battle, tap("anvil", reactor=1), seen=1, own=2).status_code == 409
    assert press(client, battle, tap("anvil", shields=-1), seen=1, own=2).status_code == 302


def test_a_secret_shows_on_its_owners_page_alone_until_it_is_revealed(client, battle, bo):
    url = battle.get_absolute_url()
    press(client, battle, {"type": "secret", "side": "red", "name": "Hold the old bridge"})
    assert "Gate Wardens: Hold the old bridge" in client.get(url).text
    client.force_login(bo)
    assert "old bridge" not in client.get(url).text
    logged(battle, {"type": "reveal", "side": "red", "secret": "Hold the old bridge"})
    assert "Gate Wardens: Hold the old bridge" in client.get(url).text


@pytest.mark.parametrize("ending", [{"type": "end"}, {"type": "correct", "entry": 3, "with": {"type": "end"}}])
def test_both_players_are_told_of_a_secret_that_an_undone_end_showed(client, battle, ada, bo, ending):
    url = battle.get_absolute_url()
    press(client, battle, {"type": "secret", "side": "red", "name": "Hold the old bridge"})
    press(client, battle, tap("anvil", reactor=1))
    assert "No longer secret" not in client.get(url).text

    client.force_login(bo)
    press(client, battle, ending)
    assert "No longer secret" not in client.get(url).text
    press(client, battle, {"type": "correct", "entry": 4, "with": None})

    for player in (ada, bo):
        client.force_login(player)
        page = client.get(url).text
        assert "No longer secret: Hold the old bridge of Gate Wardens. Bo showed this to everyone" in page
        assert "Your secrets" not in page


def test_a_spectator_sees_the_terminals_and_no_control(client, battle, monkeypatch):
    logged(battle, COMBAT, MISSILES)
    monkeypatch.setattr("battles.access.role_in", lambda battle, user: "viewer")
    page = client.get(battle.get_absolute_url()).text
    assert ("Plasma reactor" in page, "Waiting for" in page, "<form" in page) == (True, True, False)
    assert press(client, battle, tap("anvil", reactor=1)).status_code == 403


def test_the_page_says_what_is_due(client, battle):
    logged(battle, COMBAT)
    log = selectors.current_log(battle)
    assert log.ruleset.battles.lead(log.state).prompt in client.get(battle.get_absolute_url()).text


def test_a_save_rolled_by_the_site_is_queried_if_its_shield_was_tapped_down_meanwhile(client, battle, monkeypatch):
    monkeypatch.setattr("battles.entries.services.roll_die", lambda sides: 1)
    attack = MISSILES | {"answers": {"hit": [6, 1, 1, 1, 1]}, "interactive": "brief"}
    logged(battle, COMBAT, attack, tap("jackal", shields=-1))
    tapped, answer = state(battle).units["jackal"]["shields"], {"question": "3:save", "roll": 1}
    assert "One hit or two?" in client.post(battle.get_absolute_url(), answer).text
    client.post(battle.get_absolute_url(), answer | {"instead": 4})
    assert (state(battle).pending, state(battle).units["jackal"]["shields"]) == (None, tapped)
