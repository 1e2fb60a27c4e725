from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from rules_core.engine.corrections import has_lapsed
from rules_core.engine.log import Log
from rules_core.engine.summary import summarise
from rules_core.refusal import Refusal
from tests.rules_core.toy import TOY, answer, correct, damage, shoot, toy_battle

TWO_HITS = shoot(hit=[4, 4], save=[1, 1])
ONE_HIT = shoot(hit=[4, 1], save=[1])
LATER_HIT = shoot("ape", hit=[5, 1])


def test_a_correction_decides_later_entries_again():
    log = toy_battle().play(TWO_HITS, LATER_HIT)
    assert log.state.units["bee"].loss.by == "ape"

    corrected = log.play(correct(2, ONE_HIT))
    assert (damage(corrected), corrected.state.units["bee"].loss, summarise(corrected).flagged) == (2, None, ())


def test_an_entry_whose_dice_no_longer_fit_keeps_its_effects_and_is_flagged():
    # Without the first hit, the second would have needed a save that nobody rolled.
    log = toy_battle().play(ONE_HIT, LATER_HIT, correct(2))
    assert (damage(log), summarise(log).flagged, log.state.pending) == (1, (3,), None)


def test_voiding_a_correction_restores_the_entry_and_clears_the_flag():
    log = toy_battle().play(ONE_HIT, LATER_HIT, correct(2), correct(4))
    assert (damage(log), summarise(log).flagged, log.state.entries) == (2, (), 5)


def test_striking_out_a_secret_leaves_the_entries_before_it_alone():
    log = toy_battle().play(ONE_HIT, {"type": "secret", "side": "red", "name": "Ambush"}, correct(3))
    assert (list(log.records[-1].revised), summarise(log).flagged, log.state.secrets) == ([3], (), ())


def test_the_latest_correction_of_an_entry_wins():
    log = toy_battle().play(TWO_HITS, correct(2), correct(2, ONE_HIT))
    assert damage(log) == 1
    assert damage(log.play(correct(4))) == 0


def test_replay_needs_only_the_stored_effects():
    log = toy_battle().play(TWO_HITS, LATER_HIT, correct(2, ONE_HIT))
    only_types = SimpleNamespace(asset_figures=TOY.battles.asset_figures)
    without_rules = TOY.__class__(TOY.id, TOY.name, TOY.figures, forces=None, battles=only_types)
    assert Log.replay(without_rules, log.state.setup, log.records).state == log.state


def test_an_earlier_moment_knows_nothing_of_later_corrections():
    assert damage(toy_battle().play(TWO_HITS, correct(2)).upto(2)) == 2


def test_voiding_an_answer_asks_the_question_again():
    log = toy_battle().play(shoot(hit=[4, 4]), answer(2, save=[1, 1]), correct(3))
    assert (damage(log), log.state.pending.question.name) == (0, "save")


def test_voiding_an_action_lets_its_answers_lapse():
    log = toy_battle().play(shoot(hit=[4, 4]), answer(2, save=[1, 1]), correct(2))
    assert (damage(log), log.state.pending, summarise(log).flagged) == (0, None, ())


def test_a_correction_after_the_end_changes_the_winner():
    points = {"type": "points", "side": "red", "amount": 3}
    log = toy_battle().play(points, {"type": "end"}, correct(2, points | {"side": "blue"}))
    assert (summarise(log).winner, log.state.ended) == ("blue", True)


@pytest.mark.parametrize(
    ("correction", "cause"),
    [
        (correct(1), "start of a battle cannot be corrected"),
        (correct(9), "no entry 9 to correct"),
        (correct(2, shoot(hit=[7, 7])), "a D6 cannot show"),
        (correct(2, correct(2)), "cannot become a “correct”"),
    ],
)
def test_a_bad_correction_is_refused(correction, cause):
    with pytest.raises(Refusal, match=cause):
        toy_battle().play(TWO_HITS, correction)


def test_a_lapsed_answer_is_known_by_its_effects_whatever_its_words():
    log = toy_battle().play(shoot(hit=[4, 4]), answer(2, save=[1, 1]))
    lapsed = replace(log.play(correct(2)).outcomes[2], summary="Worded by another release.")

    assert has_lapsed(log.standing[2], lapsed)
    assert not has_lapsed(log.standing[2], log.outcomes[2])
