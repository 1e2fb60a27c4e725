"""The terminal's short cuts: an outcome by taps, catching up, a kill's credit, and a tap's amount."""

import json

import pytest
from django.urls import reverse

from battles import selectors
from battles.forms.offers import all_offers
from tests.battles.support import COMBAT, MISSILES, tap
from tests.battles.test_pages import logged, press, state


@pytest.fixture(autouse=True)
def _signed_in(client, ada):
    client.force_login(ada)


def outcome(**times):
    steps = {"shields": tap("anvil", shields=-1), "body": tap("anvil", body={"damage": 1})}
    fields = {f"step:{name}": json.dumps(step) for name, step in steps.items()}
    return fields | {f"times:{name}": count for name, count in times.items()} | {"outcome": 1}


def test_an_attacks_outcome_is_one_entry(client, battle):
    client.post(battle.get_absolute_url(), outcome(shields=2, body=3) | {"by": "vixen"})
    entry = selectors.current_log(battle).records[-1].entry
    assert entry == tap("anvil", shields=-2, body={"damage": 3}) | {"by": "vixen"}


def test_an_outcome_of_nothing_is_refused(client, battle):
    reply = client.post(battle.get_absolute_url(), outcome(shields=0, body="x"))
    assert (reply.status_code, state(battle).entries) == (400, 1)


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
        assert "No longer secret: Hold the old bridge of Gate Wardens. Bo logged entry 4" in page
        assert "Your secrets" not in page


def test_a_spectator_sees_the_terminals_and_no_control(client, battle, monkeypatch):
    logged(battle, COMBAT, MISSILES)
    monkeypatch.setattr("battles.access.role_in", lambda battle, user: "viewer")
    page = client.get(battle.get_absolute_url()).text
    assert ("Plasma reactor" in page, "Waiting for:" in page, "<form" in page) == (True, True, False)
    assert press(client, battle, tap("anvil", reactor=1)).status_code == 403


def test_the_page_says_what_is_due(client, battle):
    logged(battle, COMBAT)
    log = selectors.current_log(battle)
    page = client.get(battle.get_absolute_url())
    assert page.context["due"] == log.ruleset.battles.due(log.state) != ()
    assert 'aria-label="Due now"><li>' in page.text
