"""A result takes back a loss that a player stated, but not one that the dice gave."""

from functools import partial
from random import Random

import pytest
from django.urls import reverse

from battles import selectors
from battles.entries.services import record_entries
from battles.results.entries import losses_struck_out
from rules_core.engine.site_dice import with_dice_rolled
from rules_core.refusal import Refusal
from tests.battles.support import COMBAT, MISSILES, kill


def test_a_one_offs_result_strikes_out_the_loss_that_is_unticked(client, ada, battle):
    for unit in ("jackal", "vixen"):
        record_entries(battle=battle, actor=ada, entries=[kill(unit, "anvil")], key=unit)
    client.force_login(ada)
    form = {"logged": ["jackal", "vixen"], "destroyed": "vixen", "score:red": 5, "score:blue": 0, "key": "result"}
    assert client.post(reverse("battles:result", args=[battle.pk]), form).status_code == 302
    state = selectors.current_log(battle).state
    assert (state.ended, [unit.id for unit in state.units.values() if unit.loss]) == (True, ["vixen"])


def test_a_unit_that_fell_to_an_attack_is_left_to_the_log(battle):
    log = selectors.current_log(battle).play(COMBAT)
    dice = Random(1)
    while not log.state.units["jackal"].loss:
        log = log.play(with_dice_rolled(log, MISSILES | {"override": "Fires again"}, partial(dice.randint, 1)))
    with pytest.raises(Refusal, match="Jackal fell in entry"):
        losses_struck_out(log, ["jackal"])
