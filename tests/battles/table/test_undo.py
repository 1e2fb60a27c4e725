"""Which entry Undo strikes out."""

import pytest
from msgspec.structs import replace

from battles.table.undo import undo_target
from rules_core.battle.effects import Outcome
from tests.rules_core.toy import answer, correct, shoot, toy_battle

AS_1_0_0_STORED_IT = "No longer needed: its question was corrected away."


@pytest.mark.parametrize("words", [AS_1_0_0_STORED_IT, "Any other words."])
def test_undo_walks_back_past_an_answer_that_has_lapsed(words):
    log = toy_battle().play({"type": "points", "side": "red", "amount": 1}, shoot(hit=[4, 4]), answer(3, save=[1, 1]))
    undone = log.decide(correct(3))

    log = log.extended(replace(undone, revised=undone.revised | {4: Outcome(summary=words)}))

    assert undo_target(log) == 2
