from msgspec.structs import replace

from rules_core.engine.log import Log
from rules_core.report.report import report_of
from rules_core.titanicus.ruleset import TITANICUS


def side(name):
    titan = {"id": f"{name}-hound", "class": "Warhound", "weapons": {"left": "Inferno Gun", "right": "Inferno Gun"}}
    return {"id": name, "force": {"name": name, "reinforcements": [titan]}}


def test_a_battle_that_kept_only_its_missions_name_is_scored_by_it_in_every_round():
    played = Log.start(
        TITANICUS, {"type": "start", "ruleset": TITANICUS.id, "sides": [side("red"), side("blue")]}
    ).play({"type": "destroyed", "unit": "blue-hound"}, {"type": "round", "round": 2}, {"type": "end"})
    as_release_1_0_0_kept_it = Log.replay(TITANICUS, replace(played.state.setup, mission=None), played.records)

    scores = [close.score["red"] for close in report_of(as_release_1_0_0_kept_it).rounds]

    assert scores == [0, 12, 12]
