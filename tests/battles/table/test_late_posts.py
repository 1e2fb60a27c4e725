import json

from django.http import QueryDict

from battles.table.crossings import entries_for
from rules_core.engine.log import Log
from rules_core.titanicus.ruleset import TITANICUS


def side(name):
    titan = {"id": f"{name}-hound", "class": "Warhound", "weapons": {"left": "Inferno Gun", "right": "Inferno Gun"}}
    return {"id": name, "force": {"name": name, "reinforcements": [titan], "stratagems": ["Hold the Centre"]}}


def answered(log, count):
    pending = log.state.pending
    return log.play({"type": "answer", "entry": pending.entry, "answers": {pending.question.name: count}})


def test_a_late_tap_ends_the_battle_again_without_the_answers_that_were_taken_back():
    start = {"type": "start", "ruleset": TITANICUS.id, "rules": "advanced", "sides": [side("red"), side("blue")]}
    log = Log.start(TITANICUS, start).play({"type": "end", "interactive": True})
    first = log.state.pending.question.name
    log = answered(answered(log, 1), 0)  # Red holds the centre, and no enemy is near it.
    log = log.play({"type": "answer", "entry": 2, "back": first})
    log = answered(answered(log, 0), 0)  # On second thoughts, neither side holds it.
    assert log.state.ended

    post = QueryDict(mutable=True)
    tap = {"type": "adjust", "unit": "red-hound", "change": {"shields": -1}}
    post.update({"sends": json.dumps(tap), "seen": "1", "late": "1"})
    after = log.play(*entries_for(log, post))

    assert after.state.ended
    assert after.state.units["red-hound"].tracks["shields"] == log.state.units["red-hound"].tracks["shields"] - 1
