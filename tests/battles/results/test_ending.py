"""Ending a battle through its pages, where the opponent holds a secret that needs a fact."""

import re

import pytest
from django.urls import reverse

from battles import selectors
from battles.entries.services import record_entries
from rules_core.engine.summary import summarise
from tests.journeys.visitor import Visitor


@pytest.fixture
def phone(ada):
    visitor = Visitor()
    visitor.client.force_login(ada)
    return visitor


def keep(battle, bo, name):
    record_entries(battle=battle, actor=bo, entries=[{"type": "secret", "side": "blue", "name": name}], key=name)


def state(battle):
    return summarise(selectors.current_log(battle))


def test_the_end_asks_for_the_count_that_the_opponents_secret_needs(phone, battle, bo):
    keep(battle, bo, "Hold the Centre")
    url = battle.get_absolute_url()
    (end,) = re.findall("value='(.*)'>End it<", phone.client.get(url).text)
    phone.client.post(url, {"sends": end, "key": "end"})
    assert "Hold the Centre" in phone.open(url).page.text
    assert not state(battle).ended

    phone.press("2").press("0")
    assert (state(battle).ended, state(battle).score["blue"]) == (True, 9)


def test_a_result_asks_whether_a_quick_kill_came_in_time(client, ada, battle, bo):
    keep(battle, bo, "A Quick Kill")
    client.force_login(ada)
    url, loss = reverse("battles:result", args=[battle.pk]), {"destroyed": "anvil", "by:anvil": "vixen"}

    asked = client.post(url, loss | {"key": "first"})
    assert (asked.status_code, asked.context["refusal"].code, state(battle).ended) == (400, "fact_needed", False)

    (field,) = asked.context["facts"][-1]["forms"][-1]
    assert "A Quick Kill" in field.hint
    assert client.post(url, loss | {field.name: 0, "key": "second"}).status_code == 302
    assert (state(battle).ended, state(battle).score["blue"]) == (True, 16)


def test_a_typed_score_is_corrected_on_the_entry_that_ended_the_battle(phone, battle):
    phone.open(reverse("battles:result", args=[battle.pk])).press("Save the result", {"score:red": 2, "score:blue": 9})
    phone.open(reverse("battles:correct", args=[battle.pk, 2]))
    phone.press("Preview the correction", {"amount:scores:red": "", "amount:scores:blue": 3}).press(
        "Confirm the correction"
    )
    assert state(battle).score == {"red": 4, "blue": 3}
