from random import Random

import pytest

from rules_core.battle.files import read_battle, write_battle
from rules_core.battle.summary import summarise
from rules_core.registry import ruleset_named
from rules_core.report.report import report_of
from tests.rules_core.blind_play import a_battle


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("ruleset", ["titan-legions", "titanicus-ii"])
def test_a_random_battle_ends_and_reads_back_from_its_file(ruleset, seed):
    log = a_battle(ruleset_named(ruleset), Random(seed))

    assert log.state.ended
    assert len(log.records) > 20
    assert summarise(read_battle(write_battle(log))) == summarise(log)
    assert report_of(log).uncounted == ()
