"""The battle pages, as a browser without scripts uses them."""

import json
from itertools import cycle

import pytest
from django.urls import reverse

from battles import selectors
from battles.entries.services import record_entries
from battles.forms.answers import read_faces
from battles.forms.drafts import question_ref
from battles.forms.offers import all_offers
from rules_core.engine.corrections import strike_out
from rules_core.engine.decide import answer_label
from rules_core.engine.summary import summarise
from tests.battles.support import COMBAT, END, MISSILES, kill, tap


@pytest.fixture(autouse=True)
def _signed_in(client, ada):
    client.force_login(ada)


def state(battle):
    return summarise(selectors.current_log(battle))


def logged(battle, *entries):
    record_entries(battle=battle, actor=battle.creator, entries=entries, key=json.dumps(entries))


def press(client, battle, entry, **fields):
    return client.post(battle.get_absolute_url(), {"sends": json.dumps(entry), "key": "page"} | fields)


def usual(field):
    if field.kind == "choice":
        return field.value or field.options[0].value
    return field.value or (5 if field.required else "")


def test_a_resent_tap_counts_once_but_another_from_the_same_page_counts(client, battle):
    for entry in (tap("anvil", reactor=1), tap("anvil", reactor=1), tap("vixen", reactor=1)):
        assert press(client, battle, entry).status_code == 302
    assert [unit["reactor"] for unit in state(battle).units.values()] == [2, 1, 2]


def test_the_same_hit_from_two_phones_is_queried(client, battle):
    logged(battle, tap("anvil", shields=-1))
    reply = press(client, battle, tap("anvil", shields=-1), seen=1)
    assert (reply.status_code, "One hit or two?" in reply.text, state(battle).entries) == (409, True, 2)


def test_what_the_rules_forbid_can_be_recorded_anyway(client, battle):
    logged(battle, {"type": "adjust", "unit": "anvil", "set": {"weapons": {"carapace": "disabled"}}})
    assert "Record anyway" in press(client, battle, MISSILES).text
    press(client, battle, MISSILES, anyway=1)
    assert state(battle).pending.question == "hit"


def test_bad_dice_are_refused_and_stay_in_the_form(client, battle):
    logged(battle, COMBAT, MISSILES)
    reply = client.post(battle.get_absolute_url(), {"question": "3:hit", "typed": "1 2 3 4 7", "each-die": 1})
    assert (reply.status_code, state(battle).entries) == (400, 3)
    assert 'name="typed" value="1 2 3 4 7"' in reply.text


def test_an_answer_to_a_question_that_has_gone_is_not_taken_for_the_next(client, battle):
    logged(battle, COMBAT, MISSILES | {"answers": {"hit": [6, 6, 6, 6, 6]}})
    reply = client.post(battle.get_absolute_url(), {"question": "3:hit", "typed": "11111", "each-die": 1})
    assert (reply.status_code, state(battle).pending.question) == (400, "save")


def test_every_form_on_offer_opens(client, battle):
    forms = [offer for offer in all_offers(selectors.current_log(battle)) if offer.form.fields]
    assert forms
    for offer in forms:
        assert f'id="offer-{offer.ref}"' in client.get(battle.get_absolute_url(), {"offer": offer.ref}).text


def test_every_kind_of_form_can_be_played_to_its_end_and_opened_for_correction(client, battle, monkeypatch):
    faces = cycle((3, 2))  # A roll-off would never end on one face.
    monkeypatch.setattr("battles.entries.services.roll_die", lambda sides: next(faces))
    url = battle.get_absolute_url()
    kinds = {offer.form.entry["type"]: offer for offer in all_offers(selectors.current_log(battle))}
    del kinds["adjust"]  # Sent as it opens, it changes nothing.
    for offer in kinds.values():
        number = state(battle).entries + 1
        data = {field.name: usual(field) for field in offer.form.fields} | {"offer": offer.ref, "anyway": 1}
        assert client.post(url, data).status_code == 302, offer.title
        while pending := selectors.current_log(battle).state.pending:
            options = pending.question.options
            answer = {"face": options[0].value} if options else {"roll": 1} if pending.question.alike else {"face": 0}
            assert client.post(url, answer | {"question": question_ref(pending)}).status_code == 302, pending.question
        assert client.get(reverse("battles:correct", args=[battle.pk, number])).status_code == 200
        press(client, battle, strike_out(number))
    assert {"attack", "collision", "destroyed", "points"} <= set(kinds)


def test_undo_names_what_it_reverses_and_walks_back(client, battle):
    logged(battle, tap("anvil", reactor=1), kill("vixen", "anvil"))
    undo = client.get(battle.get_absolute_url()).context["undo"]
    assert "Vixen is destroyed" in undo["summary"]
    press(client, battle, undo["sends"])
    assert client.get(battle.get_absolute_url()).context["undo"]["sends"]["entry"] == 2
    assert not state(battle).units["vixen"]["destroyed"]


def test_a_poll_is_empty_until_something_is_logged(client, battle):
    poll = {"after": client.get(battle.get_absolute_url()).context["news"]["edition"]}
    assert client.get(battle.get_absolute_url(), poll).status_code == 204
    logged(battle, COMBAT)
    assert client.get(battle.get_absolute_url(), poll).status_code == 200


def test_a_correction_is_previewed_and_its_entry_stays_struck_through(client, battle):
    logged(battle, {"type": "destroyed", "unit": "vixen"}, END)
    url, data = reverse("battles:correct", args=[battle.pk, 2]), {"by": "anvil", "fate": "fell"}
    preview = client.post(url, data).context["preview"]
    assert ("Patient Anvil: experience earned", 0, 6) in preview["changes"]
    assert client.post(url, data | {"confirm": 1, "seen": 2}).status_code == 400
    assert state(battle).entries == 3
    for _ in range(2):
        client.post(url, data | {"confirm": 1, "seen": 3, "key": "k"})
    assert (state(battle).entries, state(battle).units["anvil"]["crew"]["experience"]) == (4, 6)
    assert "Corrected from: </span>Vixen is destroyed.</s>" in client.get(battle.get_absolute_url()).text


def test_a_result_sent_twice_is_one_result_with_the_typed_scores(client, battle):
    url = reverse("battles:result", args=[battle.pk])
    data = {"score:red": 7, "score:blue": 12, "destroyed": ["vixen", "jackal"], "by:vixen": "anvil", "key": "k"}
    assert [client.post(url, data).status_code for _ in range(2)] == [302, 302]
    result = state(battle)
    assert (result.score, result.winner, result.entries) == ({"red": 7, "blue": 12}, "blue", 4)
    assert result.units["anvil"]["crew"]["earned"] == 6
    assert "already has a result" in client.post(url, data | {"key": "another phone"}).text


def test_a_bad_result_stores_nothing_and_keeps_what_was_typed(client, battle):
    reply = client.post(reverse("battles:result", args=[battle.pk]), {"score:red": "1.5", "destroyed": "vixen"})
    assert (reply.status_code, state(battle).entries) == (400, 1)
    assert 'value="1.5"' in reply.text
    assert 'value="vixen" checked' in reply.text


@pytest.mark.parametrize("name", ["battle", "result", "file"])
def test_strangers_find_nothing_and_visitors_are_asked_to_sign_in(client, battle, stranger, name):
    url = reverse(f"battles:{name}", args=[battle.pk])
    client.force_login(stranger)
    assert client.get(url).status_code == 404
    assert press(client, battle, END).status_code == 404
    client.logout()
    assert client.get(url).url.startswith(reverse("login"))


@pytest.mark.parametrize("typed", ["1 2 5", "1,2,5", "125", " 1, 2. 5 "])
def test_dice_read_the_same_however_they_are_typed(typed):
    assert read_faces(typed, run_together=True) == [1, 2, 5]


def test_an_answer_is_labelled_by_its_units_name_and_not_its_id(battle):
    state = selectors.current_log(battle).state
    assert answer_label(state, "anvil/machine-spirit/save-reroll") == "Patient Anvil, machine spirit, save reroll"
