"""What the log says that an entry changed."""

import pytest

from rules_core.api import Log, ruleset_named

CARDS = {"titan-legions": {"card": "Banelord"}, "titanicus-ii": {"card": "Reaver"}}


def told(ruleset, *adjustments):
    sides = [
        {"id": side, "force": {"cards": [{"id": f"{side}-id", "name": name, **CARDS[ruleset]}]}}
        for side, name in (("red", "Ember"), ("blue", "Frost"))
    ]
    log = Log.start(ruleset_named(ruleset), {"type": "start", "ruleset": ruleset, "sides": sides})
    return log.play(*({"type": "adjust", "unit": "red-id", "set": each} for each in adjustments)).outcomes[-1].summary


@pytest.mark.parametrize(
    ("ruleset", "adjustment", "words"),
    [
        ("titan-legions", {"carapace": {"used": 2}}, "Havoc Missile Rack (carapace) shots used 0 → 2"),
        ("titan-legions", {"carapace.used": 2}, "Havoc Missile Rack (carapace) shots used 0 → 2"),
        ("titan-legions", {"weapons": {"carapace": "damaged"}}, "Havoc Missile Rack (carapace) damaged"),
        ("titan-legions", {"locations": {"Left leg": "blown off"}}, "left leg blown off"),
        ("titan-legions", {"locations": {"shields": "damaged"}, "shields": 1}, "shields 6 → 1, shields damaged"),
        ("titanicus-ii", {"restoring": 1}, "shields coming up 0 → 1"),
        ("titanicus-ii", {"generators": "wrecked"}, "Void shield generators wrecked"),
    ],
)
def test_a_change_is_told_by_the_names_that_players_know(ruleset, adjustment, words):
    assert told(ruleset, adjustment) == f"Ember: {words}."


def test_harm_that_is_gone_is_told_as_repaired():
    harm, repair = ({"locations": {"legs": condition}} for condition in ("damaged", "intact"))
    assert told("titan-legions", harm, repair) == "Ember: legs repaired."
