from random import Random

import pytest

from rules_core.battle_files.files import read_battle, write_battle
from rules_core.engine.summary import summarise
from rules_core.registry import ruleset_named
from rules_core.report.report import report_of
from tests.rules_core.blind_play import a_battle
from tests.rules_core.missions.random_play import a_mission_battle

SEEDS = {"titanicus-2018": 2, "titan-legions": 8, "titanicus-ii": 8}  # The first has random battles of its own.


@pytest.mark.parametrize(("ruleset", "seed"), [(game, seed) for game, many in SEEDS.items() for seed in range(many)])
def test_a_random_battle_ends_and_reads_back_from_its_file(ruleset, seed):
    log = a_battle(ruleset_named(ruleset), Random(seed))

    assert log.state.ended
    assert len(log.records) > 20
    assert summarise(read_battle(write_battle(log))) == summarise(log)
    assert report_of(log).uncounted == ()


@pytest.mark.parametrize(("ruleset", "seed"), [(game, seed) for game in SEEDS for seed in range(3)])
def test_a_random_battle_on_a_mission_keeps_its_score_to_the_end(ruleset, seed):
    log = a_mission_battle(ruleset_named(ruleset), Random(seed))

    assert report_of(log).rounds[-1].score == summarise(log).score
