"""The screens of forms and questions ask as little as will do."""

import pytest
from django.http import QueryDict

from battles import selectors
from battles.forms.answers import read_answer
from battles.forms.offers import all_offers
from battles.table.screens import form_screen
from rules_core.questions import Question
from tests.battles.support import tap
from tests.battles.test_pages import logged, state

DAMAGE_CONTROL = {"type": "phase", "round": 1, "phase": "damage-control"}


def offered(battle, **entry):
    offers = all_offers(selectors.current_log(battle))
    return next(offer for offer in offers if entry.items() <= offer.form.entry.items())


def test_a_repair_roll_comes_to_its_own_player_with_no_tap(client, battle, ada, bo):
    logged(battle, tap("jackal", reactor=1), DAMAGE_CONTROL)

    def opened_for(player):
        client.force_login(player)
        return client.get(battle.get_absolute_url(), headers={"X-Regions": "none"}).json()["news"]["offer"]

    assert (opened_for(ada), opened_for(bo)) == (None, offered(battle, type="repair", unit="jackal").ref)


def test_a_few_dice_take_one_tap_on_the_way_that_they_fell(client, battle, bo):
    logged(battle, tap("jackal", reactor=1, shields=-1), DAMAGE_CONTROL)
    offer = offered(battle, type="repair", unit="jackal")
    tallies = form_screen(selectors.current_log(battle), offer, None, None, {"red": "Ada", "blue": "Bo"}).asked.tallies
    assert [(tally.words, tally.spans) for tally in tallies[:2]] == [("Nothing", "1–3 · 1–3"), ("Vent", "1–3 · 4")]
    both = next(tally for tally in tallies if tally.words == "1 vent, 1 shield")
    client.force_login(bo)
    client.post(battle.get_absolute_url(), {"offer": offer.ref, "tally": both.counts})
    jackal = state(battle).units["jackal"]
    assert (len(tallies), jackal["reactor"], jackal["shields"]) == (6, 1, 3)


@pytest.mark.parametrize(("cover", "in_view"), [(0, True), (50, False)])
def test_aim_is_folded_away_where_it_would_need_more_than_a_six(battle, cover, in_view):
    logged(battle, tap("jackal", shields=-3))
    offer = offered(battle, unit="anvil", weapon="left")
    chosen = QueryDict(f"offer={offer.ref}&target=jackal&range=long&cover={cover}")
    controls = form_screen(selectors.current_log(battle), offer, chosen, None, {"red": "Ada", "blue": "Bo"}).controls
    assert ("aim" in [choice.field.name for choice in controls.chips]) == in_view


def test_a_total_is_one_number_and_not_two_dice():
    drift = Question(name="drift", text="Drift", kind="dice", count=2, sides=6, summed=True)
    assert read_answer(drift, QueryDict("total=11")) == 11


def test_the_second_of_two_counts_sends_both(client, battle, bo):
    offer = offered(battle, unit="jackal", weapon="left")
    client.force_login(bo)
    client.post(battle.get_absolute_url(), {"offer": offer.ref, "count:hit": 3, "second": 1})
    assert selectors.current_log(battle).state.pending.question.count == 5
