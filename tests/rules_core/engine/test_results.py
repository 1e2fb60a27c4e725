import pytest

from rules_core.engine.summary import summarise
from rules_core.refusal import Refusal
from tests.rules_core.toy import shoot, toy_battle

END = {"type": "end"}


def destroyed(unit, **fields):
    return {"type": "destroyed", "unit": unit, **fields}


def crew(log, unit="ant"):
    return summarise(log).units[unit]["crew"]


def test_a_kill_earns_the_victims_worth_and_honours_and_counts_only_at_the_end():
    log = toy_battle(ant={"experience": 8}, bee={"experience": 10, "honours": ["Lucky"]})
    log = log.play(destroyed("bee", by="ant"))
    assert (crew(log)["earned"], crew(log)["experience"], crew(log)["rolls_owed"]) == (6, 8, 0)

    settled = crew(log.play(END))
    assert (settled["experience"], settled["level"], settled["rolls_owed"]) == (14, "Experienced", 1)


def test_dice_and_a_bare_result_earn_the_same():
    by_dice = toy_battle().play(shoot(hit=[4, 4], save=[1, 1]), shoot(hit=[4, 1]), END)
    by_result = toy_battle().play(destroyed("bee", by="ant", fate="fell"), END)
    assert [crew(by_dice, unit) for unit in ("ant", "bee")] == [crew(by_result, unit) for unit in ("ant", "bee")]
    assert crew(by_dice)["earned"] == 5


@pytest.mark.parametrize("entry", [destroyed("ape", by="ant"), destroyed("bee")])
def test_a_friend_or_a_doubtful_kill_earns_nobody_anything(entry):
    assert {unit["crew"]["earned"] for unit in summarise(toy_battle().play(entry)).units.values()} == {0}


def test_points_are_signed_and_may_be_credited():
    points = {"type": "points", "side": "red"}
    log = toy_battle().play(points | {"amount": 4, "unit": "ant"}, points | {"amount": -1, "for": "Late"})
    assert (summarise(log).score, crew(log)["earned"]) == ({"red": 3, "blue": 0}, 4)


def test_there_is_no_winner_before_the_end_or_in_a_draw():
    lead = toy_battle().play({"type": "points", "side": "red", "amount": 1})
    assert [summarise(log).winner for log in (lead, lead.play(END), toy_battle().play(END))] == [None, "red", None]


def test_what_the_rules_forbid_is_recorded_with_a_reason():
    log = toy_battle().play(destroyed("ant"))
    with pytest.raises(Refusal) as refused:
        log.play(shoot(hit=[1, 1]) | {"override": "  "})
    assert (refused.value.overridable, refused.value.source) == (True, "Wrecks")

    [warning] = summarise(log.play(shoot(hit=[1, 1]) | {"override": "Last words"})).warnings
    assert warning == "Entry 3: Recorded against the rules: ant is destroyed."


@pytest.mark.parametrize(
    ("entries", "cause"),
    [
        ([destroyed("wasp")], "no unit “wasp”. Use ant, ape or bee"),
        ([destroyed("bee", fate="eaten")], "no fate “eaten”"),
        ([destroyed("bee"), destroyed("bee")], "was destroyed in entry 2"),
        ([{"type": "points", "side": "green", "amount": 1}], "no side “green”"),
        ([{"type": "points", "side": "red", "amount": 1, "unit": "bee"}], "does not fight for red"),
        ([{"type": "points", "side": "red", "amount": "ten"}], "expected a whole number, got text at `amount`"),
        ([END, destroyed("bee")], "only corrections may follow"),
        ([{"type": "dance"}], "no entry type 'dance'"),
        ([END | {"note": "a\x00b"}], "a character that is not text"),
        ([["end"]], "An entry is a JSON object"),
    ],
)
def test_what_cannot_be_is_refused_with_its_cause(entries, cause):
    with pytest.raises(Refusal, match=cause):
        toy_battle().play(*entries)
