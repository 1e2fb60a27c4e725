import pytest

from rules_core.crews.careers import Career
from rules_core.crews.honours import crew_from
from rules_core.crews.ladder import LADDER
from rules_core.crews.records import FATES, Service, WrittenCrew
from rules_core.refusal import Refusal


def career(experience, *honours):
    return Career(crew=crew_from(WrittenCrew(experience, honours)), ladder=LADDER)


@pytest.mark.parametrize(("rung", "experience"), list(enumerate([10, 20, 40, 80, 120, 240], start=1)))
def test_each_rung_is_worth_one_roll(rung, experience):
    assert (career(experience - 1).rolls_owed, career(experience).rolls_owed) == (rung - 1, rung)


def test_several_rolls_can_be_owed_at_once():
    after = career(18, "Lucky").after(Service(earned=25))
    assert (after.crew.experience, after.level, after.rolls_owed) == (43, "Elite", 2)


def test_a_fall_ends_crew_and_machine():
    after = career(18, "Lucky").after(Service(earned=6, destroyed=True, fate=FATES["fell"]))
    assert (after.alive, after.crew.experience, after.crew.honours) == (False, 0, ())


def test_nothing_is_owed_while_the_fate_is_unknown():
    after = career(8).after(Service(earned=6, destroyed=True))
    assert (after.awaiting_fate, after.rolls_owed) == (True, 0)


def test_an_unknown_honour_is_refused_with_those_that_exist():
    with pytest.raises(Refusal, match=r"no battle honour “Brave”. Use .*Lucky"):
        career(10, "Brave")
