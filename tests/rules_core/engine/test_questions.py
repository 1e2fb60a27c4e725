import pytest

from rules_core.engine.site_dice import with_dice_rolled
from rules_core.engine.summary import summarise
from rules_core.refusal import Refusal
from tests.rules_core.toy import answer, damage, shoot, toy_battle


def test_a_missing_roll_waits_and_nothing_lands_until_it_comes():
    waiting = toy_battle().play(shoot(hit=[4, 6]))
    pending = summarise(waiting).pending
    assert (pending.entry, pending.question, pending.count, damage(waiting)) == (2, "save", 2, 0)

    answered = waiting.play(answer(2, save=[1, 5]))
    assert (answered.state.pending, damage(answered)) == (None, 1)


def test_counts_do_as_well_as_faces():
    assert damage(toy_battle().play(shoot(hit={"pass": 2}, save={"pass": 1, "fail": 1}))) == 1


@pytest.mark.parametrize(
    ("answers", "cause"),
    [
        ({"hit": [7, 1]}, "has 7, which a D6 cannot show"),
        ({"hit": [0, 1]}, "has 0, which a D6 cannot show"),
        ({"hit": [1, 2, 3]}, "needs 2 dice, but has 3"),
        ({"hit": 4}, "needs a list of dice faces"),
        ({"hit": {"crit": 2}}, "Count fail and pass"),
        ({"hit": [1, 1], "save": [4]}, "“save” is not used"),
        ({"hti": [1, 1]}, "No rule asks for “hti”"),
    ],
)
def test_impossible_dice_are_refused_even_with_an_override(answers, cause):
    with pytest.raises(Refusal, match=cause) as refused:
        toy_battle().play(shoot(**answers) | {"override": "We agreed"})
    assert not refused.value.overridable


def test_a_reroll_is_asked_only_of_an_interactive_entry_and_can_be_declined():
    miss = shoot(hit=[1, 2])
    assert toy_battle().play(miss).state.pending is None

    asked = toy_battle().play(miss | {"interactive": True})
    assert asked.state.pending.question.name == "hit-reroll"
    assert asked.play(answer(2, hit_reroll=[])).state.pending is None


def test_an_open_question_holds_up_dice_but_not_points():
    waiting = toy_battle().play(shoot())
    with pytest.raises(Refusal, match="Entry 2 still waits for “hit”"):
        waiting.play(shoot("ape", hit=[1, 1]))

    scored = waiting.play({"type": "points", "side": "red", "amount": 2})
    assert (summarise(scored).score["red"], scored.state.pending.entry) == (2, 2)


def test_an_answer_must_be_for_the_entry_that_waits():
    with pytest.raises(Refusal, match="Entry 1 is not waiting for an answer; entry 2 is"):
        toy_battle().play(shoot(), answer(1, hit=[1, 1]))


def test_a_roll_cannot_be_answered_twice():
    with pytest.raises(Refusal, match="“hit” is already answered"):
        toy_battle().play(shoot(hit=[4, 4]), answer(2, hit=[1, 1]))


def test_the_site_rolls_only_what_is_missing_and_says_which():
    entry = with_dice_rolled(toy_battle(), shoot(hit=[4, 4]), lambda sides: 1)
    assert (entry["answers"], entry["rolled"]) == ({"hit": [4, 4], "save": [1, 1]}, ["save"])


def test_a_question_that_a_tap_made_needless_can_still_be_answered():
    tap = {"type": "adjust", "unit": "bee", "change": {"damage": 1}}
    log = toy_battle().play(shoot(hit=[4, 1]), tap, answer(2, save=[6]))
    assert (log.state.pending, damage(log)) == (None, 2)
    assert log.outcomes[-1].warnings == ("The answer “save” was not needed.",)


def test_a_battle_can_end_with_a_question_open():
    summary = summarise(toy_battle().play(shoot(hit=[4, 4]), {"type": "end"}))
    assert (summary.ended, summary.pending) == (True, None)
    assert summary.warnings == ("Entry 3: An action was never finished, so it has no effect. It asked: 2 dice, 4+",)
