from battles.forms.offers import destroyed_form
from rules_core.engine.log import Log
from rules_core.registry import ruleset_named


def test_a_lucky_crew_whose_titan_is_marked_destroyed_may_reroll_a_failed_escape():
    warlord = {"id": "w", "card": "Warlord", "crew": {"experience": 50, "honours": ["Lucky", "Ejector Systems"]}}
    sides = [{"id": "red", "force": {"cards": [warlord]}}, {"id": "blue", "force": {"cards": []}}]
    log = Log.start(ruleset_named("titan-legions"), {"type": "start", "ruleset": "titan-legions", "sides": sides})

    log = log.play(destroyed_form(log, log.state.units["w"]).entry | {"fate": "meltdown", "answers": {"escape": [1]}})

    assert "Lucky" in log.state.pending.question.text
